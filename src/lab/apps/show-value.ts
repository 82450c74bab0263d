/** Turns what JSON could not carry back into its own spelling: `{"unexpected":"NaN"}` into `NaN`. */
export const unwrapped = (text: string): string => text.replace(/\{"unexpected":"((?:[^"\\]|\\.)*)"\}/g, '$1');

export const MAX_VALUE_CHARACTERS = 300;

export const cut = (text: string): string =>
  text.length > MAX_VALUE_CHARACTERS ? `${text.slice(0, MAX_VALUE_CHARACTERS)}…` : text;

/** An argument or a result of the learner's code, cut short if it is long. */
export const showValue = (value: unknown): string => cut(unwrapped(JSON.stringify(value) ?? 'undefined'));

export function showCall({ name, args }: { readonly name: string; readonly args: readonly unknown[] }): string {
  return `${name}(${args.map(showValue).join(', ')})`;
}
