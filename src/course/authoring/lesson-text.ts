import type { ExerciseText, Html } from '../lesson.ts';
import { renderBlock, renderInline } from './markdown.ts';
import type { Place, Report } from './problems.ts';
import { type Prose, parseProse } from './prose.ts';
import { frontMatterSchema } from './schema.ts';
import { type Section, splitSections } from './sections.ts';
import { slipsIn } from './slips.ts';
import { parseYaml } from './yaml.ts';

export interface StepText {
  readonly id: string;
  readonly place: Place;
  readonly heading: string;
  readonly prose: Prose;
  readonly text: ExerciseText;
  /** Where a `::: name id` line stands, or else the exercise. */
  placeOfPart(name: string, id: string): Place;
}

/** One language's Markdown file. */
export interface LessonText {
  readonly title: string;
  readonly summary: string;
  readonly steps: readonly StepText[];
  readonly closing: Html;
}

const PARTS = ['check', 'mistake', 'option', 'why', 'hint', 'debrief'];

export function parseLessonText(source: string, file: string, report: Report): LessonText | undefined {
  const [head, yaml] = /^\s*---[ \t]*\n(.*?)\n---[ \t]*\n/s.exec(source) ?? [];
  if (head === undefined || yaml === undefined) {
    report({ file, line: 1 }, 'start the file with "title:" and "summary:" between two "---" lines');
    return undefined;
  }
  const frontMatter = parseYaml(yaml, { file, line: 2 }, frontMatterSchema, report);
  const [body, start] = [source.slice(head.length), { file, line: head.split('\n').length }];
  const slips = slipsIn(body, start);
  for (const { message, ...place } of slips) report(place, message);
  if (slips.length > 0) return undefined;
  const sections = splitSections(body, start);
  const steps: StepText[] = [];
  let prose = sections.shift()!;
  while (sections.length > 0) {
    const end = sections.findIndex(({ name }) => name === 'end');
    const [opening, ...parts] = sections.splice(0, end < 0 ? sections.length : end);
    if (opening?.name !== 'exercise' || end < 0) {
      report(
        (opening ?? sections[0]!).place,
        'an exercise starts with "::: exercise its-id Its title" and ends with "::: end"',
      );
      return undefined;
    }
    const intruder = parts.find(({ name }) => name === 'exercise');
    if (intruder !== undefined)
      return void report(
        opening.place,
        `close this exercise with "::: end", before the step of line ${intruder.place.line}`,
      );
    steps.push(parseStep(prose, opening, parts, report));
    prose = sections.shift()!;
  }
  return frontMatter && { ...frontMatter.data, steps, closing: renderStatic(prose, report) };
}

function parseStep(prose: Section, opening: Section, parts: readonly Section[], report: Report): StepText {
  const [headingLine = '', heading] = /^\s*## +(.+)/.exec(prose.body) ?? [];
  if (heading === undefined)
    report(
      { ...prose.place, line: prose.place.line + /^\s*/.exec(prose.body)![0].split('\n').length },
      'start each step with a "## Heading", with two # and no text before it',
    );
  if (opening.rest === '') report(opening.place, 'give the exercise a title after its id');
  for (const { name, place } of parts) {
    if (!PARTS.includes(name))
      report(place, `inside an exercise, ":::" is followed by one of: ${PARTS.join(', ')}, end`);
  }
  const named = (name: string): Section[] => parts.filter((part) => part.name === name);
  const byId = (name: string, render: (source: string) => Html): Record<string, Html> => {
    for (const [at, part] of named(name).entries()) {
      if (named(name).findIndex(({ id }) => id === part.id) < at)
        report(part.place, `"::: ${name} ${part.id}" appears twice; rename or remove one`);
      if (`${part.rest}${part.body}`.trim() === '') report(part.place, `write "::: ${name} its-id" and then its text`);
    }
    return Object.fromEntries(named(name).map(({ id, rest, body }) => [id, render(`${rest}\n${body}`)]));
  };
  const blocks = (name: string): Html[] =>
    named(name).map((part) => renderStatic({ ...part, body: `${part.id} ${part.rest}\n${part.body}` }, report));
  const bodyStart = { ...prose.place, line: prose.place.line + headingLine.split('\n').length };
  return {
    id: opening.id,
    place: opening.place,
    placeOfPart: (name, id) => (named(name).find((part) => part.id === id) ?? opening).place,
    heading: heading?.trim() ?? '',
    prose: parseProse(prose.body.slice(headingLine.length), bodyStart, report),
    text: {
      title: opening.rest,
      task: renderStatic(opening, report),
      checks: byId('check', renderInline),
      mistakes: byId('mistake', renderBlock),
      options: byId('option', renderInline),
      reasons: byId('why', renderBlock),
      hints: blocks('hint'),
      debrief: blocks('debrief').join('\n'),
    },
  };
}

/** Only a step's prose has a known state to run from, so a transcript anywhere else could not be checked. */
function renderStatic({ body, place }: Section, report: Report): Html {
  if (/^ {0,3}(```|~~~)redis\b/im.test(body))
    report(place, 'a "redis" transcript belongs in the text before an exercise; use "text" here');
  return renderBlock(body);
}
