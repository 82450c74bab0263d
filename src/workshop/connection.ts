import * as v from 'valibot';
import type { WebSocket } from 'ws';
import {
  EntryRequest,
  InstructorRequest,
  LearnerRequest,
  type Overview,
  PROTOCOL_VERSION,
  type Request,
  type Result,
  type Welcome,
} from '../protocol/workshop.ts';
import type { CodeGate } from './code-gate.ts';
import { LIMITS, type Rate, Refusal } from './limits.ts';
import { addLine, Line } from './line.ts';
import { Member } from './member.ts';
import { serveInstructor, serveLearner } from './requests.ts';
import type { Room } from './room.ts';
import { hashOf, isSame } from './secrets.ts';
import type { Site } from './site.ts';

const ENTRY_TIMEOUT_MS = 30_000;

const Envelope = v.looseObject({ id: v.pipe(v.number(), v.safeInteger()), type: v.string() });
const ALL_TYPES: readonly string[] = [EntryRequest, LearnerRequest, InstructorRequest].flatMap(({ options }) =>
  options.map(({ entries }) => entries.type.literal),
);

/** What all connections share. */
export interface Hall {
  readonly room: Room;
  readonly site: Site;
  readonly gate: CodeGate;
  readonly strangers: Set<Line>;
  readonly joinUrl: string;
  deleteRoom(): void;
}

function parse<S extends v.GenericSchema>(schema: S, message: { readonly type: string }): v.InferOutput<S> {
  const result = v.safeParse(schema, message, { abortEarly: true });
  if (result.success) return result.output;
  const path = v.getDotPath(result.issues[0]) ?? '';
  if (path === 'type' && ALL_TYPES.includes(message.type)) throw new Refusal('forbidden');
  throw new Refusal('malformed', path.slice(0, 100));
}

function envelopeOf(text: string): v.InferOutput<typeof Envelope> | undefined {
  try {
    return v.parse(Envelope, JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Finds out who is at the other end, and then serves what that person may ask. */
export class Connection {
  private readonly hall: Hall;
  private readonly line: Line;
  private readonly entryTimer: NodeJS.Timeout;
  private person: { readonly lines: Set<Line>; readonly rate: Rate } | undefined;
  private leaveQueue: (() => void) | undefined;

  constructor(socket: WebSocket, hall: Hall) {
    this.hall = hall;
    this.line = new Line(socket, hall.room.store);
    this.entryTimer = setTimeout(() => socket.terminate(), ENTRY_TIMEOUT_MS);
    addLine(hall.strangers, this.line, LIMITS.strangers, 'busy');
    socket.on('message', (data) => this.receive(data.toString()));
    socket.on('close', () => this.leave());
    // Such as an oversized message. The library has already closed the connection with the code for it.
    socket.on('error', () => {});
  }

  private receive(text: string): void {
    if (this.line.isDismissed) return;
    const envelope = envelopeOf(text);
    if (envelope === undefined) {
      this.line.dismiss('malformed');
      return;
    }
    const { id, ...message } = envelope;
    this.refusing(id, () => {
      if (this.person === undefined) return this.knock(id, message);
      const { room, site } = this.hall;
      this.person.rate.admit();
      this.person.rate.count(text.length);
      if (this.person instanceof Member)
        return this.reply(id, serveLearner(room, site, this.person, parse(LearnerRequest, message)));
      const request = parse(InstructorRequest, message);
      if (request.type !== 'deleteRoom') return this.reply(id, serveInstructor(room, request));
      // The reply waits for the commit that erases the room, and so goes out ahead of the dismissals.
      room.store.saveRoom(room.record);
      this.reply(id, null);
      this.hall.deleteRoom();
    });
  }

  private refusing(id: number, action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { reason } = error;
      const detail = error.message || undefined;
      // After one request is put off, no later one may overtake it.
      if (this.person === undefined || reason === 'too-fast') this.line.dismiss(reason, id, detail);
      else this.line.send({ type: 'refused', id, reason, detail });
    }
  }

  private reply(id: number, result: Result<Request['type']>): void {
    this.person!.rate.count(this.line.send({ type: 'reply', id, result }));
  }

  private knock(id: number, message: { readonly type: string; readonly version?: unknown }): void {
    if (this.leaveQueue !== undefined) throw new Refusal('forbidden');
    if ('version' in message && message.version !== PROTOCOL_VERSION) throw new Refusal('version');
    const request = parse(EntryRequest, message);
    clearTimeout(this.entryTimer);
    const enter = (): void => {
      if (this.line.isDismissed) return;
      this.refusing(id, () =>
        this.reply(id, request.type === 'teach' ? this.teach(request.secret) : this.learn(this.identify(request))),
      );
    };
    // Tokens and the secret are too long to guess, so those who are already in never wait.
    if (request.type === 'resume' || request.type === 'teach') enter();
    else this.leaveQueue = this.hall.gate.inTurn(enter);
  }

  private identify(request: Exclude<EntryRequest, { type: 'teach' }>): Member {
    const { room } = this.hall;
    const members = [...room.members.values()];
    const hash = hashOf(request.token);
    const holder = members.find(({ record }) => record.tokenHashes.includes(hash));
    if (request.type === 'resume') {
      if (holder === undefined) throw new Refusal('wrong-token');
      return holder;
    }
    if (request.type === 'join') {
      if (!isSame(request.code, room.record.code)) throw this.wrongCode();
      return holder ?? room.enrol(request.name, hash);
    }
    const member = members.find(({ record }) => isSame(request.rejoinCode, record.rejoinCode));
    if (member === undefined) throw this.wrongCode();
    if (member === holder) return member;
    if (holder !== undefined)
      room.update(holder, { tokenHashes: holder.record.tokenHashes.filter((each) => each !== hash) });
    room.update(member, { tokenHashes: [...member.record.tokenHashes, hash].slice(-LIMITS.devicesPerLearner) });
    return member;
  }

  private wrongCode(): Refusal {
    this.hall.gate.noteMistake();
    return new Refusal('wrong-code');
  }

  private learn(member: Member): Welcome {
    const { room } = this.hall;
    this.become(member);
    room.notePresence(member);
    const { learner: you, cells, record } = member;
    return { room: room.state, courseVersion: room.syllabus.version, you, rejoinCode: record.rejoinCode, cells };
  }

  private teach(secret: string): Overview {
    const { room, joinUrl } = this.hall;
    if (!isSame(secret, room.record.secret)) throw new Refusal('wrong-secret');
    room.dashboards.flush();
    this.become(room.dashboards);
    this.line.maxUnreadBytes = LIMITS.unreadBytes.instructor;
    const { version: courseVersion, agendas } = room.syllabus;
    return {
      ...room.grid,
      room: room.state,
      courseVersion,
      nowMs: Date.now(),
      code: room.record.code,
      joinUrl,
      agendas,
    };
  }

  private become(person: NonNullable<Connection['person']>): void {
    person.rate.admit();
    this.hall.strangers.delete(this.line);
    this.person = person;
    addLine(person.lines, this.line, LIMITS.connectionsPerPerson, 'too-many-tabs');
  }

  private leave(): void {
    clearTimeout(this.entryTimer);
    this.leaveQueue?.();
    this.hall.strangers.delete(this.line);
    this.person?.lines.delete(this.line);
    if (this.person instanceof Member) this.hall.room.notePresence(this.person);
  }
}
