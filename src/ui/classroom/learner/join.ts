import { PROTOCOL_VERSION, type Welcome } from '../../../protocol/workshop.ts';
import type { Site } from '../../site.ts';
import { classroom } from '../current.ts';
import { enrol } from '../enrol.ts';
import { randomId } from '../ids.ts';
import { readRecord, writeRecord } from '../records.ts';
import { Socket } from '../socket.ts';
import { Room } from './room.tsx';

/** Stored before it is sent, so that asking again after a lost reply, or from a second tab, makes no twin. */
function tokenFor(course: string): string {
  const seat = readRecord(course, 'enrolment');
  if (seat?.kind === 'room' && !seat.ended) return seat.token;
  const token = readRecord(course, 'token')?.token ?? randomId();
  writeRecord(course, 'token', { version: 1, token });
  return token;
}

type Way = { type: 'join'; code: string; name: string } | { type: 'rejoin'; rejoinCode: string };

export async function enterRoom(site: Site, way: Way): Promise<void> {
  const token = tokenFor(site.course.id);
  const socket = new Socket();
  const welcome = await socket.ask({ ...way, version: PROTOCOL_VERSION, token }).finally(() => socket.close());
  if (welcome.you.id !== classroom.peek()?.id) await takeSeat(site, token, welcome);
  const room = classroom.peek();
  if (way.type === 'rejoin' && room instanceof Room) room.restoreWork();
}

async function takeSeat(site: Site, token: string, { you, room, rejoinCode }: Welcome): Promise<void> {
  const { lessons, solutionsHidden, call } = room;
  const person = { token, device: randomId().slice(0, 8), learner: you.id, name: you.name, rejoinCode };
  // A latecomer first sees the room's page, which offers the way to where the others are.
  const start = { joinedAtMs: Date.now(), heardCall: call?.number ?? 0, restoring: false };
  await enrol(site, { version: 1, kind: 'room', ...person, ...start, lessons, solutionsHidden });
  writeRecord(site.course.id, 'token', undefined);
}
