import { fencesOf } from './markdown.ts';
import type { Place, Problem } from './problems.ts';

const DIRECTIVE = '(exercise|check|mistake|option|why|hint|debrief|end)';
const MISCOUNTED = new RegExp(`^(::|:{4,}) *${DIRECTIVE}\\b`, 'i');

/** Slips of the pen that would turn the rest of a lesson into plain text, and be noticed only far from their cause. */
export function slipsIn(source: string, { file, line: firstLine }: Place): Problem[] {
  const fences = fencesOf(source);
  const lines = source.split('\n').map((line) => line.trim());
  const slip = (index: number, message: string): Problem[] => [{ file, line: firstLine + index, message }];
  const unclosed = fences.find(({ info, content }) => /^redis\b/i.test(info) && /^::: *exercise /m.test(content));
  if (unclosed !== undefined) return slip(unclosed.from, 'close this block with a line of ```');
  return lines.flatMap((line, index) => {
    if (fences.some(({ from, to }) => from <= index && index < to)) return [];
    if (line === ':::') return slip(index, 'write "::: end" to close an exercise; its parts need no closing line');
    return MISCOUNTED.test(line) ? slip(index, 'start this line with exactly three colons') : [];
  });
}
