import { sizeOf } from '../repl/format.ts';
import { withCommas } from '../repl/present.ts';
import { type Reply, status } from '../resp/reply.ts';

/** A reply that one of the learner's clients got. Each command of a transaction has its own. */
export interface SeenReply {
  readonly client: number;
  /** The node that gave it. */
  readonly port: number;
  /** The keys that the command named, or the channel that it published to. */
  readonly keys: readonly string[];
  /** The command is one that writes, whether or not it did. */
  readonly writes: boolean;
  reply: Reply;
  readonly waitedMs: number;
}

const MAX_REPLIES = 100_000;
const SMALL_REPLY_BYTES = 500;
const MAX_LARGE_REPLIES_BYTES = 16_000_000;
const VALUE_OVERHEAD_BYTES = 16;

/** The latest replies. Large ones share a budget of their own, so that exploring a big key never pushes a short answer out. */
export class SeenReplies {
  readonly all: SeenReply[] = [];
  private readonly large = new Map<SeenReply, number>();
  private largeBytes = 0;

  add(seen: SeenReply): void {
    if (this.all.push(seen) > 2 * MAX_REPLIES) this.all.splice(0, MAX_REPLIES);
    const { values, bytes } = sizeOf(seen.reply);
    const weightBytes = bytes + values * VALUE_OVERHEAD_BYTES;
    if (weightBytes <= SMALL_REPLY_BYTES) return;
    if (weightBytes > MAX_LARGE_REPLIES_BYTES) {
      forget(seen);
      return;
    }
    this.large.set(seen, weightBytes);
    this.largeBytes += weightBytes;
    for (const [oldest, oldestBytes] of this.large) {
      if (this.largeBytes <= MAX_LARGE_REPLIES_BYTES) break;
      this.large.delete(oldest);
      this.largeBytes -= oldestBytes;
      forget(oldest);
    }
  }
}

function forget(seen: SeenReply): void {
  seen.reply = status(`(${withCommas(sizeOf(seen.reply).bytes)} bytes, not kept)`);
}
