import { note, withCommas } from '../repl/present.ts';
import type { LabOutput } from './terminal.ts';

export const MAX_SCREEN_CHARACTERS = 8_000_000;
/** What each input may still show after that, so that the terminal stays usable. */
export const RESERVE_CHARACTERS = 20_000;
/** An output takes memory beside its text. */
const OVERHEAD_CHARACTERS = 50;

const [ALL, RESERVE] = [withCommas(MAX_SCREEN_CHARACTERS), withCommas(RESERVE_CHARACTERS)];
const FULL = note('info', {
  en: `The rest is not shown, though the commands still run. After ${ALL} characters of output, a lab shows at most ${RESERVE} for each line that you enter, until :reset.`,
  ko: `나머지 출력은 표시하지 않지만 명령은 그대로 실행됩니다. 출력이 ${ALL}자를 넘으면 :reset 전까지 입력 한 줄마다 최대 ${RESERVE}자만 표시합니다.`,
});

/** What a lab's terminals have shown, up to a limit that keeps a flood of replies from filling the memory. */
export class Screen {
  readonly outputs: LabOutput[] = [];
  /** Outputs so far, kept or not. */
  count = 0;
  /** Set by a pipe, which empties `outputs` whenever it is called. Then nothing is left out. */
  drain: (() => Promise<void>) | undefined;
  private roomCharacters = MAX_SCREEN_CHARACTERS;

  beginInput(): void {
    this.roomCharacters = Math.max(this.roomCharacters, RESERVE_CHARACTERS);
  }

  add(output: LabOutput): void {
    this.count++;
    if (this.drain !== undefined || output.kind === 'echo') {
      this.outputs.push(output);
    } else if (this.roomCharacters >= 0) {
      this.roomCharacters -= OVERHEAD_CHARACTERS + (output.kind === 'note' ? output.text.en : output.text).length;
      this.outputs.push(this.roomCharacters >= 0 ? output : { ...FULL, client: output.client });
    }
  }
}
