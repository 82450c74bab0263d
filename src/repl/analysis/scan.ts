import type { Bytes } from '../../resp/bytes.ts';
import { quoteBytes } from '../../resp/split.ts';
import type { Settings } from './flags.ts';
import { type Command, type Job, ModeError, orFail, percent, type Steps } from './mode.ts';

const SCANS_PER_PAUSE = 100;
const KEYS_PER_MILESTONE = 1_000_000;

interface Page {
  readonly command: Command;
  readonly cursor: Bytes;
  readonly keys: readonly Bytes[];
}

function* eachPage(settings: Settings, scansPerPause: number, visit: (page: Page) => Steps | undefined): Steps {
  const { pattern, count, intervalUs } = settings;
  const options = [...(pattern === undefined ? [] : ['MATCH', pattern]), 'COUNT', count];
  let cursor = '0';
  let scans = 0;
  do {
    const command = ['SCAN', cursor, ...options];
    const [reply] = yield [command];
    const [next, keys] = orFail(reply!, 'SCAN error') as [Bytes, Bytes[]];
    cursor = next;
    yield* visit({ command, cursor, keys }) ?? [];
    if (intervalUs && ++scans % scansPerPause === 0) yield { sleepUs: intervalUs };
  } while (cursor !== '0');
}

export function scan({ settings, report }: Job): Steps {
  return eachPage(settings, 1, ({ command, cursor, keys }) => {
    if (keys.length > 0) report.sawReply(command, [cursor, keys]);
    for (const key of keys) report.print(quoteBytes(key));
    return undefined;
  });
}

/** A walk over the keyspace that asks something about each key, and ends with a summary. */
export abstract class Survey {
  protected readonly job: Job;
  protected sampled = 0;
  private sampledBeforePage = 0;
  private total = 0;

  constructor(job: Job) {
    this.job = job;
  }

  *run(subject: string): Steps {
    const { settings, report } = this.job;
    this.total = Number(orFail((yield [['DBSIZE']])[0]!, "Couldn't determine DBSIZE"));
    for (const line of banner(subject)) report.print(line);
    // For the sake of a cluster's replicas. Any other server refuses it, which does no harm.
    yield [['READONLY']];
    let failed = false;
    try {
      yield* eachPage(settings, SCANS_PER_PAUSE, ({ keys }) => {
        this.sampledBeforePage = this.sampled;
        return keys.length === 0 ? undefined : this.examine(keys);
      });
    } catch (error) {
      failed = error instanceof ModeError;
      throw error;
    } finally {
      const heading = ['', '-------- summary -------', '', `Sampled ${this.sampled} keys in the keyspace!`];
      if (!failed) report.summary = [...heading, ...this.summarize()];
    }
  }

  protected abstract examine(keys: readonly Bytes[]): Steps;

  protected abstract summarize(): Bytes[];

  protected countKey(): void {
    if (++this.sampled % KEYS_PER_MILESTONE === 0) this.announce(`Sampled ${this.sampled} keys so far`);
  }

  protected announce(finding: Bytes): void {
    this.job.report.print(`[${percent(this.sampledBeforePage, this.total)}] ${finding}`);
  }
}

function banner(subject: string): string[] {
  return [
    '',
    `# Scanning the entire keyspace to find ${subject} keys as well as`,
    '# average sizes per key type.  You can use -i 0.1 to sleep 0.1 sec',
    '# per 100 SCAN commands (not usually needed).',
    '',
  ];
}
