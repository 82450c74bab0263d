import type { Localized } from '../../catalog/localized.ts';
import type { Word } from '../words.ts';
import { ADVICE } from './advice.ts';

/** Why redis-cli could not split a line. */
export function quotingHint(line: string, words: readonly Word[]): Localized {
  const index = words.findIndex((word, at) => word.unclosed || words[at + 1]?.start === word.start + word.raw.length);
  const { raw, quote, unclosed } = words[index] ?? words.at(-1)!;
  const next = unclosed ? '' : (words[index + 1]?.raw ?? '');
  if (/^\s*[\w.]+\(/.test(line)) return ADVICE.call;
  if (/^["']?\[\s*["']/.test(raw) || words[index - 1]?.raw === '[') {
    return {
      en: `Redis has no array syntax. Give items one by one (a b), or store JSON in single quotes: '["a","b"]'`,
      ko: `Redis에는 배열 문법이 없습니다. a b처럼 하나씩 쓰거나, JSON이라면 작은따옴표로 감싸세요: '["a","b"]'`,
    };
  }
  if (/^"?\{\s*"/.test(raw) || words[index - 1]?.raw === '{') return ADVICE.json;
  if (next.startsWith(';')) return ADVICE.semicolon;
  if (next.startsWith(',')) return ADVICE.commas;
  if (quote === "'" && unclosed && raw.trimEnd().endsWith("\\'")) {
    return {
      en: `In single quotes, \\' is a quote inside the value. To end with a backslash, write "a\\\\".`,
      ko: `작은따옴표 안에서 \\'는 값에 들어가는 따옴표입니다. 역슬래시로 끝나는 값은 "a\\\\"처럼 쓰세요.`,
    };
  }
  if (quote === "'" && (/^\p{L}+'\p{L}/u.test(raw) || /^['\p{L}]/u.test(next))) {
    return {
      en: `An apostrophe opens or closes a quote. Put the value in double quotes: "it's"`,
      ko: `아포스트로피(')도 따옴표로 취급됩니다. 값을 큰따옴표로 감싸세요: "it's"`,
    };
  }
  if (!unclosed) {
    return {
      en: 'A closing quote must be followed by a space. For a quote inside a value, write \\".',
      ko: '닫는 따옴표 뒤에는 공백이 와야 합니다. 값 안에 따옴표를 넣으려면 \\"처럼 쓰세요.',
    };
  }
  return {
    en: `The quote ${quote} is never closed. Close it with another ${quote} on the same line: a command cannot span lines.`,
    ko: `따옴표(${quote})가 닫히지 않았습니다. 명령은 여러 줄로 나눌 수 없으니, 같은 줄에서 같은 따옴표로 닫으세요.`,
  };
}
