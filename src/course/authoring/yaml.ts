import * as v from 'valibot';
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit, type YAMLError } from 'yaml';
import type { Place, Report } from './problems.ts';
import { adviseOnSyntax, adviseOnValue } from './yaml-advice.ts';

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
  const placeBy = (find: (path: Path) => unknown, path: Path): Place => {
    const node = find(path);
    if (isNode(node) && node.range) return placeAt(node.range[0]);
    return path.length === 0 ? start : placeBy(find, path.slice(0, -1));
  };
  const fault = syntaxFault(document);
  if (fault !== undefined) return void report(placeAt(fault.offset), fault.message);
  const content = contentOf(document, (message) => report(start, message));
  if (content === undefined) return undefined;
  const result = v.safeParse(schema, content, { message: adviseOnValue });
  for (const issue of result.issues ?? []) {
    const path = (issue.path ?? []).map(({ key }) => key as string | number);
    const place = placeBy((each) => nameAt(document, each), path);
    report(place, `${path.join('.') || 'the file'}: ${issue.message}`);
  }
  const placeOf = (path: Path): Place => placeBy((each) => document.getIn(each, true), path);
  return result.success ? { data: result.output, placeOf } : undefined;
}

/** A field's name, or a list's item. */
function nameAt(document: Document, path: Path): unknown {
  const parent = document.getIn(path.slice(0, -1), true);
  if (!isMap(parent)) return document.getIn(path, true);
  return parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key;
}

/** Only the first, since the others mostly follow from it. */
function syntaxFault(document: Document): { offset: number; message: string } | undefined {
  const [error] = document.errors;
  if (error !== undefined) return { offset: causeOf(error, document), message: adviseOnSyntax(error) };
  let fault: ReturnType<typeof syntaxFault>;
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document) !== undefined) return;
      const message = `there is no anchor &${alias.source} above; a text that starts with * needs 'single quotes'`;
      fault ??= { offset: alias.range![0], message };
    },
  });
  return fault;
}

/** A quote that is left open is noticed only where the file ends. */
function causeOf({ code, pos }: YAMLError, document: Document): number {
  let offset = pos[0];
  if (code !== 'MISSING_CHAR') return offset;
  visit(document, {
    Scalar(_, { type, range }) {
      if (type?.startsWith('QUOTE') && range?.[1] === pos[0]) offset = range[0];
    },
  });
  return offset;
}

function contentOf(document: Document, complain: (message: string) => void): unknown {
  try {
    return document.toJS();
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    return void complain('anchors are repeated too often; write some of them out');
  }
}
