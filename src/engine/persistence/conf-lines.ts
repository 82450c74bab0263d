import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { splitArguments } from '../../resp/split.ts';

export const CONF_PATH = '/etc/redis/redis.conf';

export interface ConfLine {
  readonly number: number;
  readonly text: Bytes;
  /** In lower case. Empty for a comment, a blank line, or one whose quotes do not balance. */
  readonly name: string;
  /** Missing if the quotes do not balance. */
  readonly values: Bytes[] | undefined;
}

export function confLines(conf: Bytes): ConfLine[] {
  return conf
    .replace(/^\xEF\xBB\xBF/, '')
    .split(/\r\n?|\n/)
    .map((raw, at) => {
      const text = trimBlanks(raw);
      const words = text.startsWith('#') ? [] : splitArguments(text);
      return { number: at + 1, text, name: asciiLower(words?.[0] ?? ''), values: words?.slice(1) };
    });
}

/** `trim` would also take byte A0, which ends many UTF-8 characters. */
function trimBlanks(line: Bytes): Bytes {
  let end = line.length;
  while (end > 0 && ' \t'.includes(line[end - 1]!)) end--;
  return line.slice(0, end).replace(/^[ \t]+/, '');
}

/** The settings whose value is several words. */
export const TAKE_MANY: ReadonlySet<string> = new Set([
  'bind',
  'client-output-buffer-limit',
  'latency-tracking-info-percentiles',
  'oom-score-adj-values',
  'replicaof',
  'save',
  'shutdown-on-sigint',
  'shutdown-on-sigterm',
]);
