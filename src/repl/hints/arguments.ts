import { CATALOG } from '../../catalog/commands.ts';
import { keywordsOf } from '../../catalog/grammar.ts';
import { keyPositions } from '../../catalog/keys.ts';
import { isCompleteCall, nextTokens } from '../expected.ts';
import { grammarOf } from '../usage.ts';
import { ADVICE } from './advice.ts';
import { type Attempt, excerpt, type Rule } from './attempt.ts';

export function isKeyAt({ command, args }: Attempt, index: number): boolean {
  return command !== undefined && (keyPositions(command, args) ?? []).some((key) => key.index === index);
}

/** Whether the first unquoted argument of this shape comes after a call that is already whole. */
function trails({ words, args, error }: Attempt, shape: RegExp): boolean {
  const index = words.findIndex(({ raw }) => shape.test(raw));
  return index > 0 && (error !== '' || index < words.length - 1) && isCompleteCall(args.slice(0, index));
}

export const comment: Rule = (attempt) => {
  // `RPUSH tags #a #b` is fine, so a mark with text stuck to it counts only when Redis refused the line.
  return trails(attempt, attempt.error ? /^(#|\/\/|--$)/ : /^(#|\/\/)$/) ? ADVICE.comment : undefined;
};

export const expectedOutput: Rule = (attempt) => {
  if (!trails(attempt, /^(=>|->|→)$/)) return undefined;
  return {
    en: 'In examples, what follows the arrow is the expected reply. Enter only the part before it.',
    ko: '예제에서 화살표 뒤는 예상 응답입니다. 화살표 앞의 명령만 입력하세요.',
  };
};

export const semicolon: Rule = ({ words }) => {
  // `(user;` is the usual end of a range of names that start with `user:`.
  const index = words.findIndex(({ raw }) => /^(?![([]).*;$/.test(raw) && !/&#?\w+;$/.test(raw));
  if (index < 0) return undefined;
  if (index === words.length - 1) return ADVICE.semicolon;
  if (CATALOG.find(words[index + 1]!.raw.replace(/;$/, '')) === undefined) return undefined;
  return {
    en: 'A semicolon does not separate commands: this was all sent as one. Put each on a line of its own.',
    ko: '세미콜론으로는 명령을 나눌 수 없어 전체가 명령 하나로 전송되었습니다. 한 줄에 하나씩 입력하세요.',
  };
};

export const unquotedJson: Rule = ({ words }) => {
  const opens = words.findIndex(({ raw }) => /^\{[^}]*$/.test(raw));
  return opens > 0 && words.slice(opens).some(({ raw }) => raw.endsWith('}')) ? ADVICE.json : undefined;
};

export const commas: Rule = ({ words, command }) => {
  const takesMany = command?.record.syntax?.includes('...') === true;
  const listed = words.slice(1, -1).filter(({ raw }) => raw.endsWith(','));
  return listed.some((word) => takesMany || word === words[1]) ? ADVICE.commas : undefined;
};

export const optionBrackets: Rule = ({ words, command, error }) => {
  const keywords = command === undefined || error === '' ? [] : keywordsOf(grammarOf(command));
  if (!words.some(({ raw }) => keywords.includes(/^\[(\w+)/.exec(raw)?.[1]?.toUpperCase() ?? '?'))) return undefined;
  return {
    en: 'In a syntax line, square brackets only mean "optional". Type the option without them.',
    ko: '문법 설명의 대괄호는 "생략 가능"이라는 표시입니다. 옵션은 대괄호 없이 입력하세요.',
  };
};

export const assignment: Rule = ({ words, command, error }) => {
  const rest = words.slice(2);
  const refused = /^ERR (syntax|wrong number)/.test(error) && words.some(({ raw }) => /^(=$|[\w:]+=)/.test(raw));
  const asPairs = command?.name === 'hset' && rest.every(({ raw }) => /^\w+=[^=]/.test(raw));
  if (!(refused || (asPairs && rest.length > 0)) || command?.group === 'stream' || !command?.writes) return undefined;
  return {
    en: 'Redis has no = sign. Put a space between a name and its value, as in SET key value.',
    ko: 'Redis 명령에는 등호(=)를 쓰지 않습니다. SET key value처럼 이름과 값을 공백으로 구분하세요.',
  };
};

export const placeholder: Rule = (attempt) => {
  const { words, args } = attempt;
  const index = words.findIndex(({ raw }) => /^<[\p{L}_-]+>$/u.test(raw));
  if (index < 1) return undefined;
  const { raw } = words[index]!;
  const named = nextTokens(args.slice(0, index)).some((token) => token.kind === 'value' && `<${token.name}>` === raw);
  if (!named && !isKeyAt(attempt, index)) return undefined;
  return {
    en: `${excerpt(raw)} was sent as it is, brackets and all. In examples it stands for something of your own.`,
    ko: `${excerpt(raw)} 부분이 꺾쇠까지 그대로 전송되었습니다. 예제의 <…> 자리에는 실제 값을 넣으세요.`,
  };
};

/** `HSET h name Ada B Lee`: a lower-case field, then a run of capitalised words, one of which became a field. */
export const splitName: Rule = ({ words, command, error }) => {
  if (error !== '' || (command?.name !== 'hset' && command?.name !== 'hmset')) return undefined;
  const capitalised = (index: number): boolean => /^[A-Z][a-z]*\.?$/.test(words[index]?.raw ?? '');
  const field = words.find(
    (_, at) => at >= 4 && at % 2 === 0 && /^[a-z]/.test(words[at - 2]!.raw) && [at - 1, at, at + 1].every(capitalised),
  );
  if (field === undefined) return undefined;
  return {
    en: `${excerpt(field.raw)} became a field of its own. If it belongs to the value before it, put that value in quotes.`,
    ko: `${excerpt(field.raw)} 부분이 별도의 필드가 되었습니다. 앞의 값에 이어지는 내용이라면 값 전체를 따옴표로 감싸세요.`,
  };
};

export const replyRanAsHello: Rule = ({ words }) =>
  words.length === 1 && /^"[Hh]ello"$/.test(words[0]!.raw) ? ADVICE.pastedReply : undefined;
