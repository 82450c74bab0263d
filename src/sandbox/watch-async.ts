/// <reference path="./sucrase-parser.d.ts" />
import { parse } from 'sucrase/dist/parser/index.js';
import { WATCHER } from './messages.ts';

interface Edit {
  readonly at: number;
  readonly removes: number;
  readonly text: string;
}

/** What may stand between `async` and the parameters. A generator's `*` may not, since it gives no promise. */
const HEAD = /^[ \t]+(function\b\s*)?#?[\p{ID_Continue}$]*\s*$/u;
const MAX_HEAD_TOKENS = 3;
const [OPENING, CLOSING] = [`${WATCHER}((async () => `, ')())'];

/**
 * Makes each async function hand its promise to the guest's watcher of rejections, as QuickJS has no hook for them:
 * `async function f(x) {…}` becomes `function f(x) { return watcher((async () => {…})()); }`. Every line keeps its number.
 */
export function watchAsyncFunctions(code: string): string {
  const { tokens, scopes } = parse(code, false, false, false);
  const textAt = (index: number): string => code.slice(tokens[index]?.start ?? 0, tokens[index]?.end ?? 0);

  function afterParameters(first: number): number {
    let [index, depth] = [first, 0];
    do depth += Number(textAt(index) === '(') - Number(textAt(index++) === ')');
    while (depth > 0 && index < tokens.length);
    return index;
  }

  function editsOf(start: number, end: number): Edit[] {
    const parameters = textAt(start) === 'async' ? start + 1 : start;
    const body = afterParameters(parameters);
    const isArrow = textAt(body) === '=>';
    if (!isArrow && (textAt(parameters) !== '(' || textAt(body) !== '{')) return [];
    const from = Math.max(parameters - (isArrow ? 1 : MAX_HEAD_TOKENS), 0);
    const keyword = tokens
      .slice(from, parameters)
      .find(
        (token, offset) =>
          textAt(from + offset) === 'async' && (isArrow || HEAD.test(code.slice(token.end, tokens[parameters]!.start))),
      );
    // With nothing in between, `async` is the name of a function that is not.
    if (keyword === undefined || (!isArrow && keyword === tokens[parameters - 1])) return [];
    return [
      { at: keyword.start, removes: 'async'.length, text: '' },
      { at: tokens[body]![isArrow ? 'end' : 'start'], removes: 0, text: isArrow ? OPENING : `{ return ${OPENING}` },
      { at: tokens[end - 1]!.end, removes: 0, text: isArrow ? CLOSING : `${CLOSING}; }` },
    ];
  }

  // Inner scopes come first, so functions that end together are closed in the right order.
  const edits = scopes.flatMap((scope) =>
    scope.isFunctionScope ? editsOf(scope.startTokenIndex, scope.endTokenIndex) : [],
  );
  return edited(code, edits);
}

function edited(code: string, edits: readonly Edit[]): string {
  let [result, done] = ['', 0];
  for (const { at, removes, text } of edits.toSorted((a, b) => a.at - b.at || a.removes - b.removes)) {
    result += code.slice(done, at) + text;
    done = at + removes;
  }
  return result + code.slice(done);
}
