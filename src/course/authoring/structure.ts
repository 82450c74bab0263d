import type { Html } from '../lesson.ts';
import type { LessonText, StepText } from './lesson-text.ts';
import type { Report } from './problems.ts';

/** Reports where a translation's structure parts from the original's. Paragraphs may be cut differently. */
export function compareStructure(original: LessonText, translation: LessonText, file: string, report: Report): void {
  const ids = ({ steps }: LessonText): string => steps.map(({ id }) => id).join(', ');
  if (ids(original) !== ids(translation)) {
    report({ file, line: 1 }, `the exercises must be, in this order: ${ids(original)}`);
    return;
  }
  for (const [at, step] of translation.steps.entries()) {
    const [wanted, found] = [outline(original.steps[at]!), outline(step)];
    for (const part of Object.keys(wanted)) {
      if (wanted[part] === found[part]) continue;
      report(
        step.place,
        `step "${step.id}" differs from ${original.steps[at]!.place.file} in its ${part}:\n  there: ${wanted[part]}\n  here:  ${found[part]}`,
      );
    }
  }
  if (skeleton(original.closing) !== skeleton(translation.closing)) {
    report(
      { file, line: 1 },
      `the text after the last exercise must have this structure: ${skeleton(original.closing)}`,
    );
  }
}

function outline({ prose, text }: StepText): Record<string, string> {
  const transcripts = prose.blocks.filter((block) => block.kind === 'transcript');
  return {
    text: prose.blocks.map((block) => (block.kind === 'html' ? skeleton(block.html) : 'transcript')).join(' '),
    transcripts: JSON.stringify(transcripts.map(({ entries, modelOnly }) => [entries, modelOnly !== undefined])),
    task: skeleton(text.task),
    options: Object.keys(text.options).join(', '),
    'number of hints': String(text.hints.length),
    debrief: skeleton(text.debrief),
  };
}

/** Headings, list items, table rows and code blocks, in order. */
function skeleton(html: Html): string {
  return html === ''
    ? 'nothing'
    : ['text', ...Array.from(html.matchAll(/<(h\d|li|tr|pre|blockquote)\b/g), ([, tag]) => tag)].join(' ');
}
