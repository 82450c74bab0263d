import { keysOf } from '../../catalog/keys.ts';
import type { Localized } from '../../catalog/localized.ts';
import type { Group } from '../../catalog/record.ts';
import { asArgument } from '../complete.ts';
import { isCompleteCall } from '../expected.ts';
import { displayName, usageOf } from '../usage.ts';
import { excerpt, type Rule } from './attempt.ts';

const TYPE_OF_GROUP: Partial<Record<Group, string>> = {
  string: 'string',
  bitmap: 'string',
  list: 'list',
  hash: 'hash',
  set: 'set',
  'sorted-set': 'zset',
  geo: 'zset',
  stream: 'stream',
};

export const wrongType: Rule = ({ command, args, error }) => {
  if (command === undefined || !error.startsWith('WRONGTYPE Operation')) return undefined;
  const keys = keysOf(command, args);
  const check = `TYPE ${keys.length === 1 ? excerpt(asArgument(keys[0]!)) : '<key>'}`;
  const [name, type] = [displayName(command), TYPE_OF_GROUP[command.group]];
  if (type === undefined) {
    return {
      en: `A key holds a type that this command cannot use. To see which: ${check}`,
      ko: `이 명령으로 다룰 수 없는 자료형의 키입니다. 자료형 확인: ${check}`,
    };
  }
  return {
    en: `${name} works on a ${type}, and the key holds another type. To see which: ${check}`,
    ko: `${name} 명령은 ${type} 자료형에 쓰는데, 키에는 다른 자료형이 들어 있습니다. 자료형 확인: ${check}`,
  };
};

export const scoreOrder: Rule = ({ command, args, error }) => {
  const swapped = error.includes('not a valid float') && /^-?[\d.]+$/.test(args.at(-1)!);
  if (!swapped || (command?.name !== 'zadd' && command?.name !== 'zincrby')) return undefined;
  const example = `${displayName(command)} key 10 alice`;
  return { en: `The number comes before the member: ${example}`, ko: `숫자를 멤버보다 먼저 씁니다: ${example}` };
};

export const sql: Rule = ({ command, args, error }) => {
  if (error === '' || command?.name !== 'select' || !args.some((arg) => /^from$/i.test(arg))) return undefined;
  return {
    en: 'Redis has no SQL, and its SELECT picks a database by number. To look through keys, try SCAN 0.',
    ko: 'Redis에는 SQL이 없고, SELECT는 데이터베이스 번호를 고르는 명령입니다. 키를 둘러보려면 SCAN 0을 써 보세요.',
  };
};

const QUOTE_SPACES: Localized = {
  en: 'A value with spaces needs quotes, as in "hello world". ',
  ko: '공백이 들어간 값은 "hello world"처럼 따옴표로 감싸야 합니다. ',
};

export const usage: Rule = ({ command, args, words, error }) => {
  if (command === undefined || !/^ERR (syntax error$|wrong number of arguments)/.test(error)) return undefined;
  // Words left over after a whole call that ends in free text are most likely the rest of that text.
  const text = /\b(value|message|member|element)\b/.test(command.record.syntax ?? '');
  const options = command.record.syntax?.match(/[A-Z]+/g) ?? [];
  const whole = args.findLastIndex((_, count) => count < 50 && isCompleteCall(args.slice(0, count)));
  const spilled =
    text && whole > 0 && words[whole - 1]!.quote === undefined && /^\D/.test(args[whole]!) && !isCompleteCall(args);
  const isOption = options.some((option) => option === args[whole]?.toUpperCase());
  const { en, ko } = spilled && !isOption ? QUOTE_SPACES : { en: '', ko: '' };
  return { en: `${en}Usage: ${usageOf(command)}`, ko: `${ko}사용법: ${usageOf(command)}` };
};
