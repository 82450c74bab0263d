import type { KeyName } from './keys.ts';

const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' });
const WORD = /[\p{L}\p{N}\p{M}]/u;

/** The line being typed. The cursor is an index into `text`, and moves by whole characters as people see them. */
export class Draft {
  text = '';
  cursor = 0;
  private lastCut = '';

  set(text: string): void {
    this.text = text;
    this.cursor = text.length;
  }

  /** Puts `text` in place of what lies between `start` and the cursor. */
  insert(text: string, start = this.cursor): void {
    this.text = this.text.slice(0, start) + text + this.text.slice(this.cursor);
    this.cursor = start + text.length;
  }

  /** Applies a key that moves the cursor or removes text. Ignores any other. */
  edit(key: KeyName): void {
    const target = this.targetOf(key);
    if (key === 'yank') this.insert(this.lastCut);
    else if (key === 'transpose') this.transpose();
    else if (key.startsWith('cut-')) this.lastCut = this.removeTo(target) || this.lastCut;
    else if (key === 'backspace' || key === 'delete') this.removeTo(target);
    else this.cursor = target;
  }

  private targetOf(key: KeyName): number {
    switch (key) {
      case 'left':
      case 'backspace':
        return this.before(this.cursor);
      case 'right':
      case 'delete':
        return this.after(this.cursor);
      case 'home':
      case 'cut-to-start':
        return 0;
      case 'end':
      case 'cut-to-end':
        return this.text.length;
      case 'word-left':
      case 'cut-word-left':
        return this.acrossWord(-1, WORD);
      case 'word-right':
      case 'cut-word-right':
        return this.acrossWord(1, WORD);
      case 'cut-argument':
        return this.acrossWord(-1, /[^ \t]/);
      default:
        return this.cursor;
    }
  }

  private before(index: number): number {
    return segmenter.segment(this.text).containing(index - 1)?.index ?? 0;
  }

  private after(index: number): number {
    const character = segmenter.segment(this.text).containing(index);
    return character === undefined ? this.text.length : character.index + character.segment.length;
  }

  /** The far edge of the next word in a direction. */
  private acrossWord(direction: 1 | -1, inWord: RegExp): number {
    const passed = direction > 0 ? [...this.text.slice(this.cursor)] : [...this.text.slice(0, this.cursor)].reverse();
    const wordStart = passed.findIndex((character) => inWord.test(character));
    const wordEnd = passed.findIndex((character, at) => wordStart >= 0 && at > wordStart && !inWord.test(character));
    return this.cursor + direction * passed.slice(0, wordEnd < 0 ? undefined : wordEnd).join('').length;
  }

  private removeTo(target: number): string {
    const [start, end] = [Math.min(target, this.cursor), Math.max(target, this.cursor)];
    const removed = this.text.slice(start, end);
    this.cursor = end;
    this.insert('', start);
    return removed;
  }

  private transpose(): void {
    const end = this.after(this.cursor);
    const middle = this.before(end);
    if (middle === 0) return;
    const start = this.before(middle);
    this.cursor = end;
    this.insert(this.text.slice(middle, end) + this.text.slice(start, middle), start);
  }
}
