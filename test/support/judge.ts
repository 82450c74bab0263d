import { resolveCommand } from '../../src/catalog/commands.ts';
import { isArray, plainReply, type Reply } from '../../src/resp/reply.ts';
import { toleranceFor } from '../families/index.ts';
import type { Received } from './peer.ts';
import { fingerprint } from './tolerances.ts';

/** Compares the replies of one connection, and follows `MULTI` so that each queued command keeps its tolerance. */
export class Judge {
  /** How often each tolerance was needed. */
  readonly tolerated: Map<string, number>;
  private queue: (readonly string[])[] = [];

  constructor(tolerated = new Map<string, number>()) {
    this.tolerated = tolerated;
  }

  /** Also gives the commands that this reply answers, with their own replies: several for `EXEC`, none when queued. */
  compare(args: readonly string[], ours: Received, theirs: Received) {
    const ran = this.unpack(args, theirs);
    if (ours.raw === theirs.raw) return { agree: true, ran };
    const mine = ours.reply;
    if (ran.length <= 1) return { agree: this.accepts(args, mine, theirs.reply), ran };
    const agree =
      isArray(mine) &&
      mine.length === ran.length - 1 &&
      mine.every(
        (reply, at) =>
          fingerprint(reply) === fingerprint(ran[at]!.reply) || this.accepts(ran[at]!.args, reply, ran[at]!.reply),
      );
    return { agree, ran };
  }

  private unpack(args: readonly string[], { reply, raw }: Received): { args: readonly string[]; reply: Reply }[] {
    const name = resolveCommand(args)?.name;
    if (raw === '+QUEUED\r\n') {
      this.queue.push(args);
      return [];
    }
    if (name === 'multi' && plainReply(reply) === 'OK') this.queue = [];
    const queued =
      name === 'exec' && isArray(reply) ? this.queue.map((each, at) => ({ args: each, reply: reply[at]! })) : [];
    return [...queued, { args, reply }];
  }

  private accepts(args: readonly string[], ours: Reply, theirs: Reply) {
    const tolerance = toleranceFor(args);
    if (!tolerance?.accepts(ours, theirs, args)) return false;
    this.tolerated.set(tolerance.name, (this.tolerated.get(tolerance.name) ?? 0) + 1);
    return true;
  }
}
