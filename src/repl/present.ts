import { asciiLower } from '../catalog/commands.ts';
import type { Localized } from '../catalog/localized.ts';
import { type Bytes, bytesToText } from '../resp/bytes.ts';
import { isError, type Reply, status } from '../resp/reply.ts';
import { printReply, type Size, sizeOf, textOf, UNLIMITED } from './format.ts';
import { codePointName } from './harmless.ts';
import type { ReplOutput } from './output.ts';

export const SCREEN_LIMIT: Size = { values: 1000, bytes: 65_536 };
const MAX_DECODED_STRINGS = 20;
const MAX_DECODED_CHARACTERS = 2000;

/** Calls whose reply is a report for people, which redis-cli prints with no quotes, label or added line break. */
const REPORTS = [
  /^(info|lolwut)( |$)/,
  /^(client (list|info)|memory (doctor|malloc-stats)|debug (htstats|htstats-key|client-eviction))( |$)/,
  /^(cluster (nodes|info)|latency (doctor|graph \?))$/,
];

function asksForReport(args: readonly Bytes[]): boolean {
  const shape = args.slice(0, 4).map((arg, index) => (index < 2 ? asciiLower(arg.slice(0, 20)) : '?'));
  return !shape[0]?.includes(' ') && REPORTS.some((report) => report.test(shape.join(' ')));
}

export function note(tone: 'hint' | 'info' | 'problem', text: Localized): ReplOutput {
  return { kind: 'note', tone, text };
}

/** Something that redis-cli writes to its standard output, last line break included. */
export function printed(stdout: Bytes, error: boolean, piped: boolean): ReplOutput {
  const text = bytesToText(stdout).replace(/\r?\n$/, '');
  return piped ? { kind: 'reply', text, error, stdout } : { kind: 'reply', text, error };
}

/** A reply as the terminal shows it, then any notes about it. `args` is empty for a reply that nobody asked for. */
export function presentReply(reply: Reply, args: readonly Bytes[], piped: boolean): ReplOutput[] {
  const report = asksForReport(args) ? textOf(reply) : undefined;
  const { text, shown, strings } = printReply(
    report === undefined ? reply : status(report),
    piped ? UNLIMITED : SCREEN_LIMIT,
  );
  const error = isError(reply);
  const notes = [piped ? undefined : cutNote(shown, sizeOf(reply)), decodedNote(strings)];
  return [
    printed(report === undefined || error ? `${text}\n` : text, error, piped),
    ...notes.filter((text) => text !== undefined).map((text) => note('info', text)),
  ];
}

export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

function cutNote(shown: Size, whole: Size): Localized | undefined {
  const unit = shown.values < whole.values ? 'values' : 'bytes';
  if (shown[unit] >= whole[unit]) return undefined;
  const [part, all] = [withCommas(shown[unit]), withCommas(whole[unit])];
  const korean = unit === 'values' ? `값 ${all}개 중 처음 ${part}개만` : `${all}바이트 중 처음 ${part}바이트만`;
  return {
    en: `Showing the first ${part} of ${all} ${unit}. Redis sent them all.`,
    ko: `${korean} 표시합니다. Redis는 전부 보냈습니다.`,
  };
}

function decodedNote(strings: readonly Bytes[]): Localized | undefined {
  const readable: string[] = [];
  for (const bytes of strings) {
    if (!/[\xc2-\xf4][\x80-\xbf]/.test(bytes)) continue;
    const text = bytesToText(bytes);
    // Binary data, such as a bitmap, is not text even if it happens to be valid UTF-8.
    if (/[^\P{Cc}\t\r\n]|\ufffd/u.test(text)) continue;
    if (readable.push(`"${visible(text)}"`) > MAX_DECODED_STRINGS) break;
  }
  if (readable.length === 0) return undefined;
  const characters = [...readable.slice(0, MAX_DECODED_STRINGS).join(', ')];
  const more = readable.length > MAX_DECODED_STRINGS || characters.length > MAX_DECODED_CHARACTERS;
  const list = characters.slice(0, MAX_DECODED_CHARACTERS).join('') + (more ? ' …' : '');
  return { en: `As UTF-8 text: ${list}`, ko: `UTF-8로 읽으면: ${list}` };
}

function visible(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\u00a0\u200b\u2060\ufeff]/g, (character) => `<${codePointName(character)}>`);
}
