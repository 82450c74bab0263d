import type * as v from 'valibot';
import type { ErrorCode, YAMLError } from 'yaml';

const QUOTE = `put the text in 'single quotes'`;
const ALIGN = 'indent it exactly as far as the fields beside it';

const SYNTAX: Readonly<Partial<Record<ErrorCode, string>>> = {
  TAB_AS_INDENT: 'indent with spaces, not tabs',
  BLOCK_AS_IMPLICIT_KEY: `if a text here holds ": ", ${QUOTE}; if this is a field, ${ALIGN}`,
  MULTILINE_IMPLICIT_KEY: `write "name: value", with a space after the colon, and ${ALIGN}`,
  BLOCK_IN_FLOW: `between { } or [ ], a text that holds a comma, a bracket or ": " needs 'single quotes'`,
  BAD_SCALAR_START: `YAML reads this first character as its own; ${QUOTE}`,
  BAD_DQ_ESCAPE: `in double quotes a backslash is an escape; ${QUOTE}`,
  DUPLICATE_KEY: 'this name is already used above; rename or remove one',
  MULTIPLE_DOCS: 'remove this "---" line',
};

export function adviseOnSyntax({ code, message }: YAMLError): string {
  if (/closing .?quote/.test(message)) return 'close the quote that opens on this line';
  const closer = /end with a ([}\]])/.exec(message)?.[1];
  if (closer !== undefined) return `add the "${closer}" that is missing on this line or the one before`;
  if (code === 'BAD_INDENT')
    return `this line, or the field above it, is out of line; ${ALIGN}, with "- " before all of them or none`;
  return SYNTAX[code] ?? `${message}; check the indentation, and if this is a text, ${QUOTE}`;
}

const SHAPES: Readonly<Record<string, string>> = {
  array: 'write a list, as [a, b] or as lines that start with "- "',
  record: 'write "name: value" lines under it, indented, with no "- " before them',
};

/** Words of our own for what the schemas leave to the library. */
export function adviseOnValue({ type, input, expected, requirement, message }: v.BaseIssue<unknown>): string {
  if (type === 'string')
    return input === null ? 'write a value after the colon' : `expected one text; if it starts with { or [, ${QUOTE}`;
  if (type === 'picklist') return `write one of: ${expected?.match(/[^"()| ]+/g)?.join(', ')}`;
  if (type === 'min_value') return `write a number of at least ${requirement}`;
  if (type === 'max_value') return `write a number of at most ${requirement}`;
  if (type === 'min_length' || type === 'non_empty') return `list at least ${requirement ?? 1}`;
  if (type === 'max_length') return `list at most ${requirement}`;
  if (type === 'not_values') return 'this name is reserved; choose another';
  return SHAPES[type] ?? message;
}
