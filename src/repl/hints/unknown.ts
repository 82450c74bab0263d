import { asciiLower, CATALOG } from '../../catalog/commands.ts';
import type { Localized } from '../../catalog/localized.ts';
import { publicNames } from '../complete.ts';
import { ADVICE } from './advice.ts';
import type { Attempt, Rule } from './attempt.ts';
import { keysBehindHangul, nearestNames } from './spelling.ts';
import { wrongKindOfNode } from './topology.ts';

/** First words that are no command, by their shape. */
const SHAPES: readonly (readonly [RegExp, Localized])[] = [
  [
    /^(\S*>|[$%])$|^[\w.]+:\d+\S*>/,
    {
      en: 'The prompt was copied along with the command. Enter only what comes after it.',
      ko: '프롬프트까지 함께 복사되었습니다. 프롬프트 뒤의 명령만 입력하세요.',
    },
  ],
  [
    /^redis-cli$/,
    {
      en: 'You are already inside redis-cli. Enter the command alone, as in GET key.',
      ko: '이미 redis-cli 안에 있습니다. GET key처럼 명령만 입력하세요.',
    },
  ],
  [/^(OK|PONG|QUEUED|\((integer|nil|error|double)\)|\(empty|\d+\))$/, ADVICE.pastedReply],
  [/^(#|\/\/|--|\/\*)/, ADVICE.comment],
  [
    /^(\d+\.|[-*•])$/,
    {
      en: 'The number or bullet of a list was copied along with the command. Leave it out.',
      ko: '목록의 번호나 기호까지 함께 복사되었습니다. 빼고 입력하세요.',
    },
  ],
  [
    /^\d+$/,
    {
      en: 'A number alone is not a command. Before a command it is a repeat count, as in 3 PING.',
      ko: '숫자만으로는 명령이 되지 않습니다. 명령 앞에 쓰면 3 PING처럼 반복 횟수가 됩니다.',
    },
  ],
  [/^cls$/i, { en: 'CLEAR or Ctrl+L clears the screen.', ko: '화면은 CLEAR 또는 Ctrl+L로 지웁니다.' }],
  [/^\w+;$/, ADVICE.semicolon],
  [/^[\w.]+\(/, ADVICE.call],
];

const byShape: Rule = ({ words }) => SHAPES.find(([shape]) => shape.test(words[0]!.raw))?.[1];

const quotedWhole: Rule = ({ words, args }) => {
  if (words[0]!.quote === undefined) return undefined;
  if (CATALOG.find(args[0]!.split(' ')[0]!) === undefined) return words.length === 1 ? ADVICE.pastedReply : undefined;
  return {
    en: 'The quotes made the whole command one word. Quote only a value that has spaces in it.',
    ko: '따옴표 때문에 명령 전체가 한 단어가 되었습니다. 공백이 들어간 값에만 따옴표를 쓰세요.',
  };
};

const inputMode: Rule = ({ words }) => {
  const { raw } = words[0]!;
  const narrow = CATALOG.find(raw.normalize('NFKC'))?.name.toUpperCase();
  if (narrow !== undefined) {
    return {
      en: `These are full-width letters. Switch the keyboard to half-width and type ${narrow}.`,
      ko: `전각 문자로 입력되었습니다. 반각으로 바꾸고 다시 입력하세요: ${narrow}`,
    };
  }
  const keys = keysBehindHangul(raw);
  if (keys === raw || !(CATALOG.find(keys) || /^(help|clear)$/i.test(keys))) return undefined;
  return {
    en: `The keyboard is in Hangul mode. In English, the same keys give ${keys.toUpperCase()}.`,
    ko: `한글 입력 상태입니다. 한/영 키를 누르고 다시 입력하세요: ${keys.toUpperCase()}`,
  };
};

const missingSpace: Rule = ({ words }) => {
  const [, name = '', rest] = /^([a-z]+)([*"'].{0,40})$/i.exec(words[0]!.raw) ?? [];
  if (CATALOG.find(name) === undefined) return undefined;
  const fixed = `${name.toUpperCase()} ${rest}`;
  return { en: `A space must follow the command: ${fixed}`, ko: `명령 뒤에는 공백이 필요합니다: ${fixed}` };
};

const typo: Rule = ({ args }) => didYouMean(nearestNames(asciiLower(args[0]!), publicNames(CATALOG.commands)));

function didYouMean(names: readonly string[]): Localized | undefined {
  if (names.length === 0) return undefined;
  const shown = names.slice(0, 4).map((name) => name.toUpperCase());
  return { en: `Did you mean ${shown.join(' or ')}?`, ko: `혹시 이 명령인가요? ${shown.join(', ')}` };
}

export const UNKNOWN_COMMAND_RULES: readonly Rule[] = [
  wrongKindOfNode,
  byShape,
  missingSpace,
  quotedWhole,
  inputMode,
  typo,
];

export function unknownSubcommand({ args, error }: Attempt): Localized | undefined {
  const container = CATALOG.find(args[0]!);
  if (!error.startsWith('ERR unknown subcommand') || container?.subcommands === undefined) return undefined;
  const names = nearestNames(asciiLower(args[1] ?? ''), publicNames([...container.subcommands.values()]));
  return didYouMean(names.map((name) => `${container.name} ${name}`));
}
