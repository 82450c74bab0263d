import { type Transform, transform } from 'sucrase';
import { CodeError } from './failure.ts';
import { watchAsyncFunctions } from './watch-async.ts';

export const MAX_SOURCE_CHARACTERS = 100_000;

/** TypeScript as the body of a CommonJS module. Types are dropped, not checked, and every line keeps its number. */
export function compileModule(source: string): string {
  if (source.length > MAX_SOURCE_CHARACTERS) {
    throw new CodeError({
      kind: 'syntax',
      text: `The code is longer than ${MAX_SOURCE_CHARACTERS} characters`,
      line: undefined,
    });
  }
  try {
    const text = source
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
      .replace(/^#!.*/, '');
    return toCommonJs(text, ['typescript', 'imports']);
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    throw new CodeError({ kind: 'syntax', text: message.replace(/ \(\d+:\d+\)$/, ''), line: loc?.line });
  }
}

/** A module for an instance to run, in which an async function's unhandled rejection is noticed. */
export function compileApplication(source: string): string {
  return watchAsyncFunctions(compileModule(source));
}

/** Of `export const a = 1, b = 2`, Sucrase exports `a` and leaves `b` undeclared. So the rest is exported in another pass. */
function toCommonJs(text: string, transforms: Transform[]): string {
  const { code } = transform(text, { transforms, disableESTransforms: true });
  const split = code.replace(/(; exports\.([\p{ID_Continue}$]+) = \2\s*),/gu, '$1; export let ');
  return split === code ? code : toCommonJs(split, ['imports']);
}
