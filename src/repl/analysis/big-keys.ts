import type { Bytes } from '../../resp/bytes.ts';
import { quoteBytes } from '../../resp/split.ts';
import { textOf } from '../format.ts';
import { type Command, type Job, orFail, percent, ratio, type Steps, twoDecimals } from './mode.ts';
import { Survey } from './scan.ts';

const TYPES = [
  { type: 'string', measure: 'STRLEN', unit: 'bytes' },
  { type: 'list', measure: 'LLEN', unit: 'items' },
  { type: 'set', measure: 'SCARD', unit: 'members' },
  { type: 'hash', measure: 'HLEN', unit: 'fields' },
  { type: 'zset', measure: 'ZCARD', unit: 'members' },
  { type: 'stream', measure: 'XLEN', unit: 'entries' },
];

interface Tally {
  readonly type: string;
  readonly measure: string;
  readonly unit: string;
  keys: number;
  totalSize: number;
  biggestSize: number;
  biggestKey?: Bytes;
}

/** `--bigkeys` and `--memkeys`. */
export function bigKeys(job: Job): Steps {
  return new SizeSurvey(job).run('biggest');
}

class SizeSurvey extends Survey {
  private readonly byMemory = this.job.settings.mode === 'memkeys';
  private readonly tallies = new Map<string | undefined, Tally>(
    TYPES.map(({ type, measure, unit }) => [
      type,
      { type, measure, unit: this.byMemory ? 'bytes' : unit, keys: 0, totalSize: 0, biggestSize: 0 },
    ]),
  );
  private nameBytes = 0;

  protected *examine(keys: readonly Bytes[]): Steps {
    const types = yield keys.map((key) => ['TYPE', key]);
    const found = keys.flatMap((key, at) => {
      // A key that has gone since the SCAN has the type "none".
      const tally = this.tallies.get(textOf(orFail(types[at]!, 'TYPE returned an error')));
      return tally === undefined ? [] : { key, tally, command: this.measuring(key, tally) };
    });
    if (found.length === 0) return;
    const sizes = yield found.map(({ command }) => command);
    for (const [at, { key, tally, command }] of found.entries()) {
      const size = sizes[at];
      if (typeof size === 'number') this.weigh(key, tally, command, size);
      else this.warnOf(key, tally);
      tally.keys++;
      this.nameBytes += key.length;
      this.countKey();
    }
  }

  protected summarize(): Bytes[] {
    const tallies = [...this.tallies.values()];
    const { nameBytes, sampled } = this;
    return [
      `Total key length in bytes is ${nameBytes} (avg len ${twoDecimals(ratio(nameBytes, sampled))})`,
      '',
      ...tallies.flatMap(({ type, biggestKey, biggestSize, unit }) =>
        biggestKey === undefined
          ? []
          : `Biggest ${type.padStart(6)} found ${quoteBytes(biggestKey)} has ${biggestSize} ${unit}`,
      ),
      '',
      ...tallies.map(({ type, keys, totalSize, unit }) => {
        const average = twoDecimals(ratio(totalSize, keys));
        return `${keys} ${type}s with ${totalSize} ${unit} (${percent(keys, sampled)} of keys, avg size ${average})`;
      }),
    ];
  }

  private measuring(key: Bytes, { measure }: Tally): Command {
    const { samples } = this.job.settings;
    if (!this.byMemory) return [measure, key];
    return samples === undefined ? ['MEMORY', 'USAGE', key] : ['MEMORY', 'USAGE', key, 'SAMPLES', samples];
  }

  private weigh(key: Bytes, tally: Tally, command: Command, size: number): void {
    tally.totalSize += size;
    if (size <= tally.biggestSize) return;
    tally.biggestSize = size;
    tally.biggestKey = key;
    this.job.report.sawReply(command, size);
    this.announce(`Biggest ${tally.type.padEnd(6)} found so far ${quoteBytes(key)} with ${size} ${tally.unit}`);
  }

  private warnOf(key: Bytes, { measure }: Tally): void {
    this.job.report.warn(
      `Warning:  ${this.byMemory ? 'MEMORY USAGE' : measure} on '${key}' failed (may have changed type)`,
    );
  }
}
