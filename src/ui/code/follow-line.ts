/** Where a line of the earlier text is in the later one. Nowhere, if it was changed or cannot be told from its twins. */
export function followLine(earlier: string, later: string, line: number): number | undefined {
  const [before, after] = [earlier.split('\n'), later.split('\n')];
  if (before.slice(0, line).every((text, at) => text === after[at])) return line;
  const shift = after.length - before.length;
  if (before.slice(line - 1).every((text, at) => text === after[line - 1 + at + shift])) return line + shift;
  const places = (lines: string[]): number[] =>
    lines.flatMap((text, at) => (text.trim() === before[line - 1]?.trim() ? at + 1 : []));
  const found = places(after);
  return found.length === 1 && places(before).length === 1 ? found[0] : undefined;
}
