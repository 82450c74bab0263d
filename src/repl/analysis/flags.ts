import { asciiLower } from '../../catalog/commands.ts';
import type { Localized } from '../../catalog/localized.ts';
import { type Bytes, bytesToText } from '../../resp/bytes.ts';

const MODE_NAMES = ['bigkeys', 'memkeys', 'hotkeys', 'scan', 'latency'] as const;
const WHOLE_NUMBER = /^\d{1,9}$/;
const VALUE_SHAPES = new Map([
  ['--pattern', /^/],
  ['--count', WHOLE_NUMBER],
  ['--memkeys-samples', WHOLE_NUMBER],
  ['-i', /^(\d{1,4}\.?|\d{0,4}\.\d+)$/],
]);

export interface Settings {
  readonly mode: (typeof MODE_NAMES)[number];
  readonly pattern: Bytes | undefined;
  readonly count: Bytes;
  readonly samples: Bytes | undefined;
  readonly intervalUs: number | undefined;
}

/** The settings that redis-cli's flags give, or what is wrong with them. */
export function readFlags(words: readonly Bytes[]): Settings | Localized {
  const modes = new Set<Settings['mode']>();
  const values = new Map<string, Bytes>();
  for (let at = 0; at < words.length; at++) {
    const flag = asciiLower(words[at]!);
    const mode = flag === '--memkeys-samples' ? 'memkeys' : MODE_NAMES.find((name) => flag === `--${name}`);
    const shape = VALUE_SHAPES.get(flag);
    if (mode === undefined && shape === undefined) return notSimulated(bytesToText(words[at]!.slice(0, 40)));
    if (mode !== undefined) modes.add(mode);
    if (shape === undefined) continue;
    const value = words[++at];
    if (value === undefined || !shape.test(value)) return badValue(flag);
    values.set(flag, value);
  }
  const [mode, second] = modes;
  if (mode === undefined || second !== undefined) return ONE_MODE;
  const interval = values.get('-i');
  return {
    mode,
    pattern: values.get('--pattern'),
    count: String(Number(values.get('--count') ?? 10)),
    samples: values.get('--memkeys-samples'),
    intervalUs: interval === undefined ? undefined : Math.round(Number(interval) * 1e6),
  };
}

const MODE_LIST = MODE_NAMES.map((name) => `--${name}`).join(', ');
const OPTION_LIST = [...VALUE_SHAPES.keys()].join(', ');

const ONE_MODE: Localized = {
  en: `Give exactly one of ${MODE_LIST}.`,
  ko: `${MODE_LIST} 중 하나만 지정하세요.`,
};

function notSimulated(word: string): Localized {
  return {
    en: `"${word}" is not simulated. The modes are ${MODE_LIST}, and their options are ${OPTION_LIST}.`,
    ko: `시뮬레이션하지 않는 인자입니다: "${word}". 모드는 ${MODE_LIST}, 옵션은 ${OPTION_LIST}입니다.`,
  };
}

function badValue(flag: string): Localized {
  const example = `${flag} ${{ '--pattern': '"user:*"', '-i': '0.1' }[flag] ?? '100'}`;
  return { en: `${flag} needs a value, as in ${example}.`, ko: `${flag} 뒤에 올바른 값이 필요합니다. 예: ${example}` };
}
