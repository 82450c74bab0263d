import { ControlError } from '../controls/control.ts';
import { parseDuration } from '../duration.ts';
import { DEFAULT_WORKLOAD, type Keys, type Request, WORKLOAD_LIMITS, type Workload } from './workload.ts';

const DEFAULT_DURATION_MS = 10_000;
const EXAMPLE = ':traffic rate=5000 for=10s keys=zipf:10000 9x GET item:{key} | SET item:{key} {bytes:100}';

function within(name: string, text: string, amount: number | undefined, most: number): number {
  if (amount !== undefined && Number.isInteger(amount) && amount >= 1 && amount <= most) return amount;
  const range = `1 … ${most.toLocaleString('en-US')}`;
  throw new ControlError({
    en: `${name}=${text} will not do. Times need a unit, such as 10s, and the range is ${range} (for times, in ms).`,
    ko: `${name}=${text} 값은 사용할 수 없습니다. 시간에는 10s처럼 단위가 필요하며, 범위는 ${range}입니다(시간은 ms 기준).`,
  });
}

const count = (name: string, text: string, most: number): number =>
  within(name, text, Number(text.replace(/[,_]/g, '')), most);
const time = (name: string, text: string): number =>
  within(name, text, parseDuration(text), WORKLOAD_LIMITS.durationMs);

function keysIn(text: string): Keys {
  const [, pattern = 'uniform', rest = ''] = /^(?:(uniform|zipf|sequential):)?(.*)$/.exec(text.toLowerCase())!;
  return { pattern: pattern as Keys['pattern'], skew: 1, count: count('keys', rest, WORKLOAD_LIMITS.keys) };
}

/** Absent for a number, where one will do. */
function choice<T extends string>(name: string, text: string, words: readonly T[]): T | undefined {
  const word = words.find((each) => each === text.toLowerCase());
  if (word !== undefined || (name === 'via' && /^\d+$/.test(text))) return word;
  const values = [...words, ...(name === 'via' ? ['7001'] : [])].map((each) => `${name}=${each}`).join(', ');
  throw new ControlError({ en: `Write one of: ${values}.`, ko: `다음 중 하나로 적어 주세요: ${values}` });
}

const OPTIONS = new Map<string, (text: string) => Partial<Workload>>([
  ['rate', (text) => ({ rate: count('rate', text, WORKLOAD_LIMITS.rate) })],
  ['for', (text) => ({ durationMs: time('for', text) })],
  ['keys', (text) => ({ keys: keysIn(text) })],
  ['timeout', (text) => ({ timeoutMs: time('timeout', text) })],
  ['connections', (text) => ({ connections: count('connections', text, WORKLOAD_LIMITS.connections) })],
  ['leak', (text) => ({ leakEvery: count('leak', text, 1_000_000) })],
  ['ttl', (text) => ({ cache: { ...DEFAULT_WORKLOAD.cache, ttlMs: time('ttl', text) } })],
  ['via', (text) => ({ via: choice('via', text, ['sentinel', 'cluster']) ?? count('via', text, 65_535) })],
  ['reads', (text) => ({ reads: choice('reads', text, ['master', 'replicas'])! })],
  ['client', (client) => ({ client })],
  ['auth', (text) => ({ auth: text.replace(':', ' ') })],
]);

/** Reads options, then requests apart by `|`. Without `for=`, a workload that is not `endless` lasts ten seconds. */
export function parseWorkload(text: string, endless: boolean): Workload {
  const [options = ''] = /^(?:\w+=\S*\s*)*/.exec(text)!;
  let workload: Workload = endless ? DEFAULT_WORKLOAD : { ...DEFAULT_WORKLOAD, durationMs: DEFAULT_DURATION_MS };
  for (const [, name = '', value = ''] of options.matchAll(/(\w+)=(\S*)/g)) {
    const option = OPTIONS.get(name.toLowerCase());
    const names = [...OPTIONS.keys()].join(', ');
    if (option === undefined)
      throw new ControlError({
        en: `There is no option ${name}. There are: ${names}.`,
        ko: `${name} 옵션은 없습니다. 옵션: ${names}`,
      });
    workload = { ...workload, ...option(value) };
  }
  const parts = text.slice(options.length).match(/(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^|])+/g) ?? [''];
  return { ...workload, mix: parts.map((part) => requestIn(part.trim())) };
}

function requestIn(text: string): Request {
  const [, times = '1', kind = '', rest = ''] = /^(?:([1-9]\d{0,5})x\s+)?(?:(call|look-aside)\s+)?(.*)$/is.exec(text)!;
  const weight = Number(times);
  if (rest === '')
    throw new ControlError({ en: `Say what to send, as in ${EXAMPLE}`, ko: `보낼 요청을 적어 주세요. 예: ${EXAMPLE}` });
  // As in `:outside`, a lone `;` parts the commands of a pipeline.
  if (kind === '')
    return {
      weight,
      send: rest
        .match(/(?:"(?:[^"\\]|\\.)*"|'[^']*'|(?!(?<=\s);\s).)+/gs)!
        .map((line) => line.replace(/^;?\s+|\s+$/g, '')),
    };
  return kind.toLowerCase() === 'call' ? { weight, call: rest } : { weight, lookAside: rest };
}
