import { resolveCommand } from '../../src/catalog/commands.ts';
import { encodeReply } from '../../src/resp/encode.ts';
import { plainReply } from '../../src/resp/reply.ts';
import type { Connection, Received } from './peer.ts';

/** Takes the given milliseconds off every key's and every hash field's TTL. */
const SKIP_TIME = `
local skipped = tonumber(ARGV[1])
for _, key in ipairs(redis.call('KEYS', '*')) do
  if redis.call('TYPE', key).ok == 'hash' then
    for _, field in ipairs(redis.call('HKEYS', key)) do
      local left = redis.call('HPTTL', key, 'FIELDS', 1, field)[1]
      if left >= 0 then redis.call('HPEXPIRE', key, string.format('%d', math.max(left - skipped, 0)), 'FIELDS', 1, field) end
    end
  end
  local left = redis.call('PTTL', key)
  if left >= 0 then redis.call('PEXPIRE', key, string.format('%d', left - skipped)) end
end`;

const MAX_DRIFT_MS = 500;

/** Real Redis cannot be fast-forwarded. So time passes there by shortening TTLs, and absolute times are translated. */
export class RealClock {
  private readonly admin: Connection;
  /** The lab's time less the real one. */
  private offsetMs: number | undefined;
  private labMs = 0;

  constructor(admin: Connection) {
    this.admin = admin;
  }

  async advanceTo(labMs: number) {
    this.labMs = labMs;
    this.offsetMs ??= labMs - Date.now();
    const skippedMs = labMs - (Date.now() + this.offsetMs);
    if (Math.abs(skippedMs) < MAX_DRIFT_MS) return;
    this.offsetMs += skippedMs;
    const keyspace = String(await this.run('INFO', 'keyspace'));
    if (/expir[a-z]+=[1-9]/.test(keyspace)) await this.run('EVAL', SKIP_TIME, '0', String(skippedMs));
  }

  /** When a blocking command timed out in the lab, ends the real wait the same way. One that real Redis served is not waiting. */
  async hurry(args: readonly string[], ours: Received) {
    if (!resolveCommand(args)?.flags.has('blocking') || plainReply(ours.reply) !== null) return;
    const clients = String(await this.run('CLIENT', 'LIST'));
    const id = new RegExp(`^id=(\\d+) .* flags=b .* cmd=${args[0]!.toLowerCase()} `, 'm').exec(clients)?.[1];
    if (id !== undefined) await this.run('CLIENT', 'UNBLOCK', id, 'TIMEOUT');
  }

  toReal(args: readonly string[]): readonly string[] {
    const name = resolveCommand(args)?.name ?? '';
    // An automatic stream ID comes from the clock: give real Redis the lab's millisecond, and let it add the sequence.
    if (name === 'xadd' && args.includes('*')) return args.with(args.indexOf('*'), `${this.labMs}-*`);
    const option = args.findIndex((arg) => arg.length === 4 && /^(ex|px)at$/i.test(arg));
    const at = /expireat$/.test(name) ? 2 : option + 1;
    if (at === 0 || !/^\d+$/.test(args[at] ?? '')) return args;
    const unitMs = /^h?pexpireat$/.test(name) || /^px/i.test(args[option] ?? '') ? 1 : 1000;
    return args.with(at, String(Number(args[at]) - Math.round(this.offsetMs! / unitMs)));
  }

  toLab(args: readonly string[], theirs: Received): Received {
    const name = resolveCommand(args)?.name ?? '';
    if (!/expiretime$/.test(name)) return theirs;
    const shift = (time: unknown): unknown =>
      Array.isArray(time)
        ? time.map(shift)
        : typeof time === 'number' && time > 0
          ? time + Math.round(this.offsetMs! / (/^h?p/.test(name) ? 1 : 1000))
          : time;
    const reply = shift(theirs.reply) as Received['reply'];
    return { reply, raw: encodeReply(reply, 2) };
  }

  private async run(...args: string[]) {
    this.admin.send(args);
    return plainReply((await this.admin.receive()).reply);
  }
}
