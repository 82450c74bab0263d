const NO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;
const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\ua960-\ua97f\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]|(?!\p{Regional_Indicator})\p{Emoji_Presentation}/u;

/** How many cells of a terminal one code point takes. */
export function columnsOf(character: string): number {
  if (character < '\u0300') return 1;
  if (NO_WIDTH.test(character)) return 0;
  return WIDE.test(character) ? 2 : 1;
}

export function widthOf(text: string): number {
  return [...text].reduce((sum, character) => sum + columnsOf(character), 0);
}

/** Breaks a line at spaces into rows of at most `cols` cells, each indented like the first. Longer words stay whole. */
export function wrapWords(line: string, cols: number): string[] {
  const indent = /^ */.exec(line)![0];
  const rows = [''];
  let used = 0;
  for (const [, gap = '', word = ''] of line.matchAll(/( *)([^ ]+)/g)) {
    const columns = widthOf(word);
    const breaks = used > 0 && used + gap.length + columns > cols;
    rows.push(breaks ? indent + word : rows.pop() + gap + word);
    used = columns + (breaks ? indent.length : used + gap.length);
  }
  return rows;
}
