import { codeLine } from '../../lab/apps/code-line.ts';
import { EditedFile } from '../editor/edited-file.ts';
import type { Work } from '../storage/work.ts';

const RUNS_CODE = /^\s*:(call|traffic(?!\s+(stop|report)\b))\s+\S/i;

export class CodeFile extends EditedFile {
  constructor(starter: string, work: Work) {
    super('app.ts', starter, work);
  }

  /** The lab ignores code that it already runs. */
  override inputAheadOf(line: string): string | undefined {
    return RUNS_CODE.test(line) ? codeLine(this.text.peek()) : undefined;
  }
}
