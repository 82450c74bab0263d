import type { Localized } from '../../catalog/localized.ts';
import type { Bytes } from '../../resp/bytes.ts';
import type { Context } from '../job.ts';
import { untranslated } from '../messages.ts';
import { note, printed, SCREEN_LIMIT, withCommas } from '../present.ts';

/** Of a run of lines that redis-cli prints one to a slot, a screen shows this many at each end. */
const LINES_AT_EACH_END = 5;
const SLOT_LINE = /^( *Moving|>>> Covering) slot \d/;

/** Gathers what a subcommand prints into a few outputs. A pipe gets every byte. */
export class Printout {
  private readonly context: Context;
  private text = '';

  constructor(context: Context) {
    this.context = context;
  }

  write(text: Bytes): void {
    this.text += text;
  }

  line(text: Bytes = ''): void {
    this.write(`${text}\n`);
  }

  /** What redis-cli writes to its standard error. */
  complain(text: Localized | string): void {
    this.flush();
    this.context.listener.output(note('problem', typeof text === 'string' ? untranslated(text) : text));
  }

  flush(): void {
    const { listener, piped } = this.context;
    const { text } = this;
    this.text = '';
    if (text === '') return;
    if (piped) listener.output(printed(text, false, true));
    else this.fold(text.replace(/\n$/, '').split('\n'));
  }

  private fold(lines: readonly Bytes[]): void {
    let shownFrom = 0;
    for (let start = 0, end = 0; start < lines.length; start = ++end) {
      const kind = SLOT_LINE.exec(lines[start]!)?.[1];
      if (kind === undefined) continue;
      while (SLOT_LINE.exec(lines[end + 1] ?? '')?.[1] === kind) end++;
      const hidden = end + 1 - start - 2 * LINES_AT_EACH_END;
      if (hidden < LINES_AT_EACH_END) continue;
      this.show(lines.slice(shownFrom, start + LINES_AT_EACH_END));
      const count = withCommas(hidden);
      this.remark({ en: `… ${count} more lines, one for each slot …`, ko: `… 슬롯마다 한 줄씩, ${count}줄 생략 …` });
      shownFrom = end + 1 - LINES_AT_EACH_END;
    }
    this.show(lines.slice(shownFrom));
  }

  private show(lines: readonly Bytes[]): void {
    const shown = lines.slice(0, SCREEN_LIMIT.values).join('\n').slice(0, SCREEN_LIMIT.bytes);
    this.context.listener.output(printed(`${shown}\n`, false, false));
    const [part, all] = [shown.length, lines.join('\n').length].map(withCommas);
    if (part !== all)
      this.remark({
        en: `Showing the first ${part} of ${all} bytes.`,
        ko: `${all}바이트 중 처음 ${part}바이트만 표시합니다.`,
      });
  }

  private remark(text: Localized): void {
    this.context.listener.output(note('info', text));
  }
}
