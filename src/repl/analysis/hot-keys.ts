import type { Bytes } from '../../resp/bytes.ts';
import { quoteBytes } from '../../resp/split.ts';
import { type Job, orFail, type Steps } from './mode.ts';
import { Survey } from './scan.ts';

const RANKED_KEYS = 16;

export function hotKeys(job: Job): Steps {
  return new HeatSurvey(job).run('hot');
}

class HeatSurvey extends Survey {
  /** Hottest first, and among equals the first found. */
  private readonly ranking: { readonly key: Bytes; readonly counter: number }[] = [];

  protected *examine(keys: readonly Bytes[]): Steps {
    const commands = keys.map((key) => ['OBJECT', 'FREQ', key]);
    const counters = (yield commands).map((reply) => orFail(reply, 'Error'));
    const { report } = this.job;
    for (const [at, key] of keys.entries()) {
      const counter = counters[at];
      this.countKey();
      if (typeof counter !== 'number') {
        report.warn(`Warning: OBJECT freq on ${quoteBytes(key)} failed (may have been deleted)`);
      } else if (counter > (this.ranking[RANKED_KEYS - 1]?.counter ?? 0)) {
        report.sawReply(commands[at]!, counter);
        this.rank(key, counter);
      }
    }
  }

  protected summarize(): Bytes[] {
    return this.ranking.map(
      ({ key, counter }) => `hot key found with counter: ${counter}\tkeyname: ${quoteBytes(key)}`,
    );
  }

  private rank(key: Bytes, counter: number): void {
    this.announce(`Hot key ${quoteBytes(key)} found so far with counter ${counter}`);
    this.ranking.push({ key, counter });
    this.ranking.sort((a, b) => b.counter - a.counter).splice(RANKED_KEYS);
  }
}
