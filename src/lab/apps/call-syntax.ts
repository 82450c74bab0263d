import { ControlError } from '../controls/control.ts';

/** One call as typed: `B addFriend("1", b)`. */
export interface TypedCall {
  readonly instance: string | undefined;
  readonly name: string;
  readonly args: readonly unknown[];
}

const MAX_CALLS = 100;
const MAX_DEPTH = 20;
const HEAD = /(?:([a-z])\s+)?([\p{L}_$][\p{L}\d_$]*)/iuy;
const QUOTED = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`((?:[^`\\]|\\.)*)`|[“”]([^“”]*)[“”]|[‘’]([^‘’]*)[‘’]/sy;
const BARE_VALUE = /[^,()[\]{}"'`“”‘’]+/y;
const BARE_FIELD = /[^\s:,{}]+/y;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const WORDS: Readonly<Record<string, unknown>> = { true: true, false: false, null: null };
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };

/** Calls joined by `&`. Arguments are JSON, but any quotes will do, and a plain word needs none. */
export function parseCalls(text: string): TypedCall[] {
  const reader = new Reader(text);
  const calls: TypedCall[] = [];
  do {
    const [, instance, name] = reader.expect(HEAD);
    const args = reader.take(/\(/y) ? reader.items(/\)/y, () => reader.value(0)) : [];
    calls.push({ instance: instance?.toUpperCase(), name: name!, args });
  } while (reader.take(/[&;]+/y) && !reader.take(/$/y));
  reader.expect(/$/y);
  if (calls.length <= MAX_CALLS) return calls;
  throw new ControlError({
    en: `One line starts at most ${MAX_CALLS} calls. For more, use :traffic.`,
    ko: `한 줄로는 최대 ${MAX_CALLS}개까지 호출할 수 있습니다. 더 필요하면 :traffic을 사용하세요.`,
  });
}

class Reader {
  private readonly text: string;
  private at = 0;

  constructor(text: string) {
    this.text = text;
  }

  take(pattern: RegExp): RegExpExecArray | null {
    while (/\s/.test(this.text.charAt(this.at))) this.at++;
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    this.at += match?.[0].length ?? 0;
    return match;
  }

  expect(pattern: RegExp): RegExpExecArray {
    return this.take(pattern) ?? this.refuse();
  }

  items<T>(end: RegExp, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(end)) {
      items.push(item());
      if (this.take(end)) break;
      this.expect(/,/y);
    }
    return items;
  }

  value(depth: number): unknown {
    if (depth > MAX_DEPTH) this.refuse();
    if (this.take(/\[/y)) return this.items(/\]/y, () => this.value(depth + 1));
    if (this.take(/\{/y)) return Object.fromEntries(this.items(/\}/y, () => this.field(depth + 1)));
    return this.quoted() ?? bareValue(this.expect(BARE_VALUE)[0].trim());
  }

  private field(depth: number): [string, unknown] {
    const name = this.quoted() ?? this.expect(BARE_FIELD)[0];
    this.expect(/:/y);
    return [name, this.value(depth)];
  }

  private quoted(): string | undefined {
    const body = this.take(QUOTED)?.findLast((group) => group !== undefined);
    return body?.replace(/\\(?:u([\da-f]{4})|(.))/gis, (_, code?: string, letter = '') =>
      code === undefined ? (ESCAPES[letter] ?? letter) : String.fromCharCode(Number.parseInt(code, 16)),
    );
  }

  private refuse(): never {
    const here = this.text.slice(this.at, this.at + 20);
    throw new ControlError({
      en: `Cannot read the call at ${here === '' ? 'its end' : `"${here}"`}. Write it as :call addFriend("1", "b"), or :call A like("c", "u") & B like("c", "u").`,
      ko: `호출의 ${here === '' ? '끝' : `"${here}"`} 부분을 읽을 수 없습니다. :call addFriend("1", "b") 또는 :call A like("c", "u") & B like("c", "u")처럼 적어 주세요.`,
    });
  }
}

function bareValue(word: string): unknown {
  if (Object.hasOwn(WORDS, word)) return WORDS[word];
  return NUMBER.test(word) ? Number(word) : word;
}
