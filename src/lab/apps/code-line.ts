import { splitControl } from '../controls/control.ts';

const FORM = /^(?:(\d{1,6}) (\d{1,6}) )?(".*")$/s;
/** Sharing less than this with the earlier source is not worth a line that cannot be read alone. */
const MIN_SHARED_CHARACTERS = 80;

export const isCodeLine = (line: string): boolean => splitControl(line)[0] === ':code';

/** The input that deploys this source. */
export const codeLine = (source: string): string => `:code ${JSON.stringify(source)}`;

/** Reads `:code "source"`, or `:code 120 40 "text"`: the earlier source's first 120 and last 40 characters, around the text. */
export function sourceIn(rest: string, earlier = ''): string | undefined {
  const [, head = '0', tail = '0', json] = FORM.exec(rest) ?? [];
  if (json === undefined || Number(head) + Number(tail) > earlier.length) return undefined;
  try {
    return earlier.slice(0, Number(head)) + JSON.parse(json) + earlier.slice(earlier.length - Number(tail));
  } catch {
    return undefined;
  }
}

/** The same input as a change to the earlier source, so that a log grows by each edit and not by the whole file. */
export function shortCodeLine(source: string, earlier = ''): string {
  const most = Math.min(source.length, earlier.length);
  let [head, tail] = [0, 0];
  while (head < most && source[head] === earlier[head]) head++;
  while (head + tail < most && source.at(-1 - tail) === earlier.at(-1 - tail)) tail++;
  if (head + tail < MIN_SHARED_CHARACTERS) return codeLine(source);
  return `:code ${head} ${tail} ${JSON.stringify(source.slice(head, source.length - tail))}`;
}
