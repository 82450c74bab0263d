import * as v from 'valibot';
import { isNode, LineCounter, parseDocument } from 'yaml';
import type { Place, Report } from './problems.ts';

export type Path = readonly (string | number)[];

export interface Parsed<T> {
  readonly data: T;
  /** Where a value stands, or else the nearest thing around it. */
  placeOf(path: Path): Place;
}

/** Every scalar is read as text, so that `007`, `no` and 64-bit numbers stay what the author wrote. */
export function parseYaml<T>(
  text: string,
  start: Place,
  schema: v.GenericSchema<unknown, T>,
  report: Report,
): Parsed<T> | undefined {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { schema: 'failsafe', customTags: ['null'], lineCounter, prettyErrors: false });
  const placeAt = (offset: number): Place => ({
    file: start.file,
    line: start.line + lineCounter.linePos(offset).line - 1,
  });
  const placeOf = (path: Path): Place => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return placeAt(node.range[0]);
    return path.length === 0 ? start : placeOf(path.slice(0, -1));
  };
  for (const error of document.errors) report(placeAt(error.pos[0]), error.message);
  if (document.errors.length > 0) return undefined;
  const result = v.safeParse(schema, document.toJS());
  for (const issue of result.issues ?? []) {
    const path = (issue.path ?? []).map(({ key }) => key as string | number);
    report(placeOf(path), `${path.join('.') || 'the file'}: ${explain(issue)}`);
  }
  return result.success ? { data: result.output, placeOf } : undefined;
}

function explain(issue: v.BaseIssue<unknown>): string {
  if (issue.type !== 'strict_object') return issue.message;
  if (issue.expected === 'never') return 'there is no such field; check its spelling and indentation';
  return issue.received === 'undefined' ? 'this field is required' : 'expected fields, as "name: value"';
}
