import { codePointName } from '../harmless.ts';
import { isKeyAt } from './arguments.ts';
import { excerpt, type Rule } from './attempt.ts';

const FALSE_SPACE = /[^\P{Zs} ]/u;
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/;

export const hiddenCharacter: Rule = (attempt) => {
  for (const [index, { raw, quote }] of attempt.words.entries()) {
    // In a quoted value, an odd character may well be meant.
    if (quote !== undefined && !(INVISIBLE.test(raw) && isKeyAt(attempt, index))) continue;
    const hidden = (INVISIBLE.exec(raw) ?? FALSE_SPACE.exec(raw))?.[0];
    if (hidden === undefined) continue;
    const name = codePointName(hidden);
    return INVISIBLE.test(hidden)
      ? {
          en: `An invisible character (${name}) is part of a word here, probably from a paste. Type the line by hand.`,
          ko: `보이지 않는 문자(${name})가 단어에 섞여 있습니다. 붙여 넣을 때 따라온 것 같으니 직접 입력해 보세요.`,
        }
      : {
          en: `What looks like a space here is ${name}, which does not separate words. Type an ordinary space.`,
          ko: `공백처럼 보이는 문자(${name})는 단어를 구분하지 않습니다. 일반 공백으로 다시 입력하세요.`,
        };
  }
  return undefined;
};

export const curlyQuotes: Rule = ({ words }) => {
  if (!words.some(({ raw, quote }) => quote === undefined && /^[“”‘„]|^’.*’$/.test(raw))) return undefined;
  return {
    en: `Curly quotes (“ ” ‘ ’) are ordinary characters to Redis and end up in the data. Use straight ones: " or '`,
    ko: `둥근 따옴표(“ ” ‘ ’)는 일반 문자로 취급되어 데이터에 그대로 들어갑니다. 곧은 따옴표(" 또는 ')를 쓰세요.`,
  };
};

export const longDash: Rule = ({ words, error }) => {
  const dash = words.find(({ raw }) => /^[\u2010-\u2015\u2212](\d|inf|$)/.test(raw))?.raw[0];
  if (error === '' || dash === undefined) return undefined;
  return {
    en: `The dash ${dash} (${codePointName(dash)}) is not a minus sign. Type - instead.`,
    ko: `대시(${dash}, ${codePointName(dash)})는 빼기 기호가 아닙니다. 키보드의 -로 바꿔 입력하세요.`,
  };
};

export const backslashes: Rule = ({ words }) => {
  if (words.at(-1)!.raw === '\\') {
    return {
      en: 'A backslash does not continue a line: it was sent as an argument. Write the command on one line.',
      ko: '역슬래시로 줄을 이어 쓸 수 없으며, 역슬래시가 인자로 전송되었습니다. 명령은 한 줄에 쓰세요.',
    };
  }
  for (const { raw, quote } of words) {
    if (quote === undefined && /^[^\\:]*(\\n[^\\:]*)+$/.test(raw)) {
      return {
        en: `\\n is a line break only inside double quotes. Here it was sent as two characters: ${excerpt(raw)}`,
        ko: `\\n은 큰따옴표 안에서만 줄바꿈이 됩니다. 여기서는 두 글자 그대로 전송되었습니다: ${excerpt(raw)}`,
      };
    }
    if (quote !== '"') continue;
    const unknownEscapes = raw.replace(/\\([nrtba"'/\\]|x[0-9a-fA-F]{2})/g, '');
    if (/\\u[0-9a-f]{4}/i.test(unknownEscapes)) {
      return {
        en: 'redis-cli has no \\u escape, and just dropped the backslash. Type the character itself, or its bytes as \\xNN.',
        ko: 'redis-cli에는 \\u 이스케이프가 없어 역슬래시만 사라졌습니다. 문자를 직접 쓰거나 \\xNN 바이트로 쓰세요.',
      };
    }
    if (unknownEscapes.includes('\\') || /^"[A-Z]:\\[nrtba]\w/.test(raw)) {
      return {
        en: "In double quotes a backslash starts an escape, and is not kept. To keep it, use single quotes: 'C:\\temp'",
        ko: "큰따옴표 안의 역슬래시는 이스케이프로 처리되어 사라집니다. 그대로 두려면 작은따옴표를 쓰세요: 'C:\\temp'",
      };
    }
  }
  return undefined;
};
