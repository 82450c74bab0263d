import { type Bytes, bytesToText } from '../../resp/bytes.ts';
import { readSql } from '../apps/query.ts';
import { splitControl } from '../controls/control.ts';
import type { Run } from '../run.ts';
import { probe } from '../views/probe.ts';

/** By request number, the words with `{n}` of each write that was sent and has not been acknowledged. */
export type Unacknowledged = Map<number, readonly Bytes[]>;

type Tally = ReadonlyMap<unknown, number>;

/** For a command that counts, the one that lists what it counts. */
const LISTINGS: Readonly<Record<string, (key: string) => string>> = {
  llen: (key) => `LRANGE ${key} 0 -1`,
  scard: (key) => `SMEMBERS ${key}`,
  zcard: (key) => `ZRANGE ${key} 0 -1`,
  hlen: (key) => `HKEYS ${key}`,
  dbsize: () => 'KEYS *',
};

/** What a workload's `kept` finds stored, beyond what was there when a run began. */
export class KeptWrites {
  private readonly run: Run;
  private readonly kept: string;
  private readonly countBefore: number;
  /** An earlier run of the workload has written the same items. */
  private readonly itemsBefore: Tally;

  private constructor(run: Run, kept: string, countBefore: number, itemsBefore: Tally) {
    this.run = run;
    this.kept = kept;
    this.countBefore = countBefore;
    this.itemsBefore = itemsBefore;
  }

  static async fromNow(run: Run, kept: string): Promise<KeptWrites | undefined> {
    const count = await countOf(run, kept);
    return count === undefined ? undefined : new KeptWrites(run, kept, count, await itemsOf(run, kept));
  }

  /** A write that failed may have been stored all the same, and must not stand in for a lost one. */
  async countLost(acknowledged: number, unacknowledged: Unacknowledged): Promise<number | undefined> {
    const count = await countOf(this.run, this.kept);
    if (count === undefined) return undefined;
    const survivors = count - this.countBefore - (await this.countStored(unacknowledged));
    return Math.max(acknowledged - Math.max(survivors, 0), 0);
  }

  private async countStored(writes: Unacknowledged): Promise<number> {
    if (writes.size === 0) return 0;
    const items = await itemsOf(this.run, this.kept);
    const isNew = (item: string): boolean => (items.get(item) ?? 0) > (this.itemsBefore.get(item) ?? 0);
    return [...writes.values()].filter((words) => words.map(bytesToText).some(isNew)).length;
  }
}

async function countOf(run: Run, kept: string): Promise<number | undefined> {
  const [name, rest] = splitControl(kept);
  const { value, error } = name === ':sql' ? readSql(run, rest) : await probe(run, kept);
  return error || Number.isNaN(Number(value)) ? undefined : Number(value);
}

/** Empty for a counter or a sum, whose writes cannot be told apart. */
async function itemsOf(run: Run, kept: string): Promise<Tally> {
  const [, name = '', key = ''] = /^\s*(\S*)\s*(.*)$/s.exec(kept)!;
  const listing = LISTINGS[name.toLowerCase()]?.(key);
  const items = listing === undefined ? [] : (await probe(run, listing)).value;
  const tally = new Map<unknown, number>();
  for (const item of Array.isArray(items) ? items : []) tally.set(item, (tally.get(item) ?? 0) + 1);
  return tally;
}
