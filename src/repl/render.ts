import type { Language, Localized } from '../catalog/localized.ts';
import { harmless } from './harmless.ts';
import type { ReplOutput } from './output.ts';
import { wrapWords } from './width.ts';

/** Select Graphic Rendition codes. Only the 16 basic colours, so that a theme decides how they look. */
export const STYLE = { plain: '', prompt: '32', error: '31', problem: '31', hint: '33', info: '36', faint: '90' };

export const CLEAR_SCREEN = '\x1b[H\x1b[2J';

const BAR = '│ ';
const HINT: Localized = { en: 'Hint: ', ko: '힌트: ' };

export function styled(text: string, style: string): string {
  return style === '' || text === '' ? text : `\x1b[${style}m${text}\x1b[0m`;
}

/** An output as harmless text without colour, for a pipe or a screen reader. */
export function plainText(output: ReplOutput, language: Language): string {
  if (output.kind === 'echo') return harmless(output.prompt + output.line);
  if (output.kind === 'reply') return harmless(output.text);
  return harmless((output.tone === 'hint' ? HINT[language] : '') + output.text[language]);
}

/** An output as whole lines for a terminal. A bar marks notes, so that nobody takes them for Redis's words. */
export function renderOutput(output: ReplOutput, language: Language, cols: number): string {
  if (output.kind === 'echo') return output.clears ? CLEAR_SCREEN : renderEcho(output.prompt, output.line);
  const text = plainText(output, language);
  if (output.kind === 'note') {
    const rows = text.split('\n').flatMap((line) => wrapWords(line, cols - BAR.length));
    return rows.map((row) => `${styled(BAR + row, STYLE[output.tone])}\r\n`).join('');
  }
  return text === '' ? '' : `${styled(text.replaceAll('\n', '\r\n'), output.error ? STYLE.error : STYLE.plain)}\r\n`;
}

export function renderEcho(prompt: string, line: string): string {
  return `${styled(harmless(prompt), STYLE.prompt)}${harmless(line)}\r\n`;
}
