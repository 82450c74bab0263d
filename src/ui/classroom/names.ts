import * as v from 'valibot';
import { MAX_NAME_LENGTH, NameSchema } from '../../protocol/hand-in.ts';
import { Refusal } from '../common/refusal.ts';

export function requireName(text: string): string {
  const name = v.safeParse(NameSchema, text);
  if (name.success) return name.output;
  throw new Refusal(
    `Give a name of 1 to ${MAX_NAME_LENGTH} characters.`,
    `이름을 1~${MAX_NAME_LENGTH}자로 입력해 주세요.`,
  );
}

/** The room numbers a name that is taken: `Kim (2)`. */
export const isNamesake = (name: string): boolean => / \(\d+\)$/.test(name);
