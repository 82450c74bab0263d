import { SLOT_COUNT } from '../../resp/slots.ts';
import { StartFailure } from '../persistence/shutdown.ts';
import type { Server } from '../server.ts';
import { Member, NO_ADDRESS } from './member.ts';
import { rangeTexts } from './ranges.ts';
import { Roster } from './roster.ts';

const NODE_LINE =
  /^(?<id>[0-9a-f]{40}) (?<ip>\S*):(?<port>\d+)@(?<busPort>\d+),(?<hostname>[^, ]*),tls-port=0(,nodename=(?<nickname>[^, ]+))?,shard-id=(?<shardId>[0-9a-f]{40}) (?<flags>\S+) (?<masterId>\S+) (?<pingMs>\d+) (?<pongMs>\d+) (?<epoch>\d+) \w+(?<slots>( \S+)*)$/;
const VARS_LINE = /^vars currentEpoch (\d+) lastVoteEpoch (\d+)$/;
const SLOTS = /^(\d+)(?:-(\d+))?$/;
const MOVE = /^\[(\d+)-([<>])-(\w+)\]$/;

type Fields = Readonly<Record<string, string>>;

const pathOf = ({ settings }: Server): string => `${settings.dir}/${settings['cluster-config-file']}`;

/** A line of `CLUSTER NODES`. The file has the same, with a little more after the address. */
export function describeMember(roster: Roster, member: Member, forFile = false): string {
  const { id, address, hostname, nickname, shardId, master, pingMs, pongMs } = member;
  const isSelf = member === roster.self;
  const extras = forFile
    ? `,${hostname},tls-port=0${nickname && `,nodename=${nickname}`},shard-id=${shardId}`
    : hostname && `,${hostname}`;
  return [
    id,
    `${address.ip}:${address.port}@${address.busPort}${extras}`,
    `${isSelf ? 'myself,' : ''}${flagsOf(member).join(',')}`,
    master?.id ?? '-',
    pingMs,
    pongMs,
    member.head.configEpoch,
    isSelf || member.outbound?.socket.reached ? 'connected' : 'disconnected',
    ...rangeTexts(member.slots),
    ...(isSelf ? movesOf(roster) : []),
  ].join(' ');
}

function flagsOf({ handshake, role, health, address, neverFailsOver }: Member): string[] {
  if (handshake !== undefined) return ['handshake'];
  return [
    role === 'master' ? 'master' : 'slave',
    ...(health === 'ok' ? [] : [health === 'pfail' ? 'fail?' : 'fail']),
    ...(address === NO_ADDRESS ? ['noaddr'] : []),
    ...(neverFailsOver ? ['nofailover'] : []),
  ];
}

function movesOf({ migrating, importing }: Roster): string[] {
  return [...new Set([...migrating.keys(), ...importing.keys()])]
    .sort((a, b) => a - b)
    .map((slot) =>
      migrating.has(slot) ? `[${slot}->-${migrating.get(slot)!.id}]` : `[${slot}-<-${importing.get(slot)!.id}]`,
    );
}

/** Tells why, if it cannot be written. */
export function writeNodesFile(server: Server, roster: Roster): string | undefined {
  const { disk } = server.process;
  const lines = roster.members.flatMap((member) => (member.handshake ? [] : describeMember(roster, member, true)));
  const text = `${lines.join('\n')}\nvars currentEpoch ${roster.currentEpoch} lastVoteEpoch ${roster.lastVoteEpoch}\n`;
  const obstacle = disk.obstacle(text.length);
  if (obstacle === undefined) disk.replace(pathOf(server), text);
  return obstacle;
}

/** `undefined` for a node that starts for the first time. */
export function readNodesFile(server: Server): Roster | undefined {
  const lines = (server.process.disk.read(pathOf(server)) ?? '').split(/\r?\n/).filter((line) => line !== '');
  if (lines.length === 0) return undefined;
  const entries = lines
    .filter((line) => !VARS_LINE.test(line))
    .map((line) => {
      const fields: Fields = NODE_LINE.exec(line)?.groups ?? corrupted(line);
      return { line, fields, member: memberFrom(fields, server.nowMs) };
    });
  const self = entries.find(({ fields }) => fields.flags!.startsWith('myself'))?.member ?? corrupted(lines.at(-1)!);
  const roster = new Roster(self);
  for (const { member } of entries) if (member !== self) roster.add(member);
  for (const { member, fields } of entries) {
    if (member.role === 'replica') roster.makeReplica(member, roster.find(fields.masterId));
  }
  for (const { member, fields, line } of entries) {
    if (!readSlots(roster, member, fields.slots!.split(' ').slice(1))) corrupted(line);
  }
  const [, currentEpoch = 0, lastVoteEpoch = 0] = lines.map((line) => VARS_LINE.exec(line)).find(Boolean) ?? [];
  roster.currentEpoch = Math.max(Number(currentEpoch), ...roster.members.map(({ configEpoch }) => configEpoch));
  roster.lastVoteEpoch = Number(lastVoteEpoch);
  return roster;
}

function corrupted(line: string): never {
  throw new StartFailure(`Unrecoverable error: corrupted cluster config file "${line}".`);
}

function memberFrom(fields: Fields, nowMs: number): Member {
  const flags = fields.flags!.split(',');
  const address = { ip: fields.ip!, port: Number(fields.port), busPort: Number(fields.busPort) };
  const member = new Member(fields.id!, flags.includes('noaddr') ? NO_ADDRESS : address, fields.shardId!);
  member.hostname = fields.hostname!;
  member.nickname = fields.nickname ?? '';
  member.neverFailsOver = flags.includes('nofailover');
  if (flags.includes('slave')) member.role = 'replica';
  else member.configEpoch = Number(fields.epoch);
  if (flags.includes('fail?')) member.health = 'pfail';
  if (flags.includes('fail')) member.health = 'fail';
  // The node does not know how long it was away, so its clocks start again.
  member.failedMs = nowMs;
  member.pingMs = fields.pingMs === '0' ? 0 : nowMs;
  member.pongMs = fields.pongMs === '0' ? 0 : nowMs;
  return member;
}

function readSlots(roster: Roster, owner: Member, words: readonly string[]): boolean {
  const ranges: [number, number][] = [];
  for (const word of words) {
    const [, slot, arrow, otherId] = MOVE.exec(word) ?? [];
    const [, first, last = first] = SLOTS.exec(word) ?? [];
    const other = roster.find(otherId);
    if (other !== undefined) (arrow === '>' ? roster.migrating : roster.importing).set(Number(slot), other);
    else if (Number(first) <= Number(last) && Number(last) < SLOT_COUNT) ranges.push([Number(first), Number(last)]);
    else return false;
  }
  roster.assign(ranges, owner);
  return true;
}
