import { fencesOf } from './markdown.ts';
import type { Place } from './problems.ts';

/** A `::: name argument` line and the Markdown up to the next one. Text before the first has the name `start`. */
export interface Section {
  readonly name: string;
  readonly id: string;
  /** What follows the id on the same line. */
  readonly rest: string;
  readonly body: string;
  /** Of the `:::` line. The body starts on the next. */
  readonly place: Place;
}

export function splitSections(source: string, start: Place): Section[] {
  const fences = fencesOf(source);
  const sections = [
    { name: 'start', id: '', rest: '', lines: [] as string[], place: { ...start, line: start.line - 1 } },
  ];
  for (const [index, line] of source.split('\n').entries()) {
    const directive = /^:::\s*(\S+)\s*(\S*)\s*(.*)$/.exec(line.trim());
    if (directive === null || fences.some(({ from, to }) => from <= index && index < to)) {
      sections.at(-1)!.lines.push(line);
    } else {
      const place = { ...start, line: start.line + index };
      sections.push({ name: directive[1]!.toLowerCase(), id: directive[2]!, rest: directive[3]!, lines: [], place });
    }
  }
  return sections.map(({ lines, ...section }) => ({ ...section, body: lines.join('\n') }));
}
