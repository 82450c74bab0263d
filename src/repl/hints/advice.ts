import type { Localized } from '../../catalog/localized.ts';

/** Advice on mistakes that show up in more than one way: refused by the client, refused by the server, or silently. */
export const ADVICE = {
  semicolon: {
    en: 'Redis commands do not end with a semicolon: it counts as part of the last word. Leave it out.',
    ko: 'Redis 명령은 세미콜론으로 끝내지 않습니다. 세미콜론도 마지막 단어의 일부로 취급되니 빼고 입력하세요.',
  },
  commas: {
    en: 'Spaces alone separate arguments; a comma counts as part of the value. Write a b c, not a, b, c.',
    ko: '인자는 공백으로만 구분하며, 쉼표는 값의 일부로 취급됩니다. a, b, c가 아니라 a b c처럼 쓰세요.',
  },
  json: {
    en: `Put JSON in single quotes, so that it stays one argument: '{"id": 1}'`,
    ko: `JSON은 작은따옴표로 감싸야 인자 하나가 됩니다: '{"id": 1}'`,
  },
  call: {
    en: 'A command is not a function call. Write its words with spaces between them, as in GET key.',
    ko: '명령은 함수 호출이 아닙니다. 괄호 없이 GET key처럼 공백으로 구분해 쓰세요.',
  },
  comment: {
    en: 'redis-cli has no comments: a note is sent to Redis like any other words. Leave it out.',
    ko: 'redis-cli에는 주석이 없어서 메모도 그대로 Redis에 전달됩니다. 주석은 빼고 입력하세요.',
  },
  pastedReply: {
    en: 'This looks like a reply copied from an example, and it was sent as a command. Enter only the commands.',
    ko: '예제의 응답 부분이 명령으로 전송된 것 같습니다. 명령만 입력하세요.',
  },
} satisfies Record<string, Localized>;
