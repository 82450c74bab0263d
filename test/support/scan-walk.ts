import { resolveCommand } from '../../src/catalog/commands.ts';
import { isArray, plainReply } from '../../src/resp/reply.ts';
import type { Connection, Received } from './peer.ts';

const pageOf = ({ reply }: Received) => plainReply(reply) as [cursor: string, keys: string[]];

/** A cursor means nothing to another server, so `SCAN` is compared by what a whole walk finds, not page by page. */
export class ScanWalk {
  /** What the lab's walk has found since cursor 0. */
  private found: Set<string> | undefined;

  static isStep(args: readonly string[], ours: Received, theirs: Received) {
    return resolveCommand(args)?.name === 'scan' && isArray(ours.reply) && isArray(theirs.reply);
  }

  /** When this page ends a walk, has real Redis make its own, and says how the two differ. */
  async follow([name, from, ...options]: readonly string[], ours: Received, real: Connection) {
    if (from === '0') this.found = new Set();
    const { found } = this;
    const [next, keys] = pageOf(ours);
    for (const key of keys) found?.add(key);
    if (next !== '0' || found === undefined) return undefined;
    this.found = undefined;
    const theirs = await wholeWalk(real, options);
    const odd = [...found, ...theirs].filter((key) => found.has(key) !== theirs.has(key));
    return odd.length === 0 ? undefined : `${[name, ...options].join(' ')}: only one walk finds ${odd.slice(0, 10)}`;
  }
}

async function wholeWalk(real: Connection, options: readonly string[]) {
  const found = new Set<string>();
  let cursor = '0';
  do {
    real.send(['SCAN', cursor, ...options]);
    const [next, keys] = pageOf(await real.receive());
    for (const key of keys) found.add(key);
    cursor = next;
  } while (cursor !== '0');
  return found;
}
