import type { Process } from '../world/process.ts';
import { type CommandError, overLimit } from './errors.ts';

const MB = 1024 * 1024;

/** The modelled size of all data, over all servers that share a `MemoryBudget`. */
const MAX_DATA_BYTES = 1024 * MB;
/** One argument, and one reply. JavaScript strings end just short of Redis's own 512 MB. */
export const MAX_TRANSFER_BYTES = 256 * MB;
/** The items in a reply that the data's own size does not bound, as with a negative count to `SRANDMEMBER`. */
export const MAX_REPLY_ITEMS = 5_000_000;
/** A client is not served while it leaves this much unread. */
export const MAX_UNREAD_BYTES = 64 * MB;

/** What a client has sent and the server has not yet run, a transaction's queue included. */
export const MAX_QUERY_BYTES = 500 * MB;
export const MAX_QUERY_BYTES_BEFORE_LOGIN = MB;
export const MAX_TRACKED_PREFIXES = 5000;
export const MAX_QUEUED_COMMANDS = 2_000_000;

export const replyTooLarge = (): CommandError =>
  overLimit(`a reply may hold at most ${MAX_TRANSFER_BYTES / MB} MB or ${MAX_REPLY_ITEMS} generated items`);

/** What keeps the tab or process alive, whatever `maxmemory` says. */
export class MemoryBudget {
  readonly limitBytes: number;
  /** This holder's part. */
  usedBytes = 0;
  private holders: { readonly process: Process; readonly share: MemoryBudget }[] = [];

  constructor(limitBytes = MAX_DATA_BYTES) {
    this.limitBytes = limitBytes;
  }

  /** What all living holders use. */
  get totalBytes(): number {
    let bytes = 0;
    for (const { process, share } of this.holders) if (process.state !== 'dead') bytes += share.usedBytes;
    return bytes;
  }

  /** The same budget with a tally for this process, which stops counting when it dies. */
  shareWith(process: Process): MemoryBudget {
    const share = new MemoryBudget(this.limitBytes);
    share.holders = this.holders;
    const dead = this.holders.findIndex((holder) => holder.process.state === 'dead');
    this.holders[dead < 0 ? this.holders.length : dead] = { process, share };
    return share;
  }

  /** Throws unless that much more fits. Call it before allocating. */
  check(extraBytes: number): void {
    if (this.totalBytes + extraBytes <= this.limitBytes) return;
    throw overLimit(
      `all data together may take at most ${Math.round(this.limitBytes / MB)} MB; delete some keys first`,
    );
  }
}
