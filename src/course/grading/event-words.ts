import type { Language, Localized } from '../../lab/language.ts';
import type { Finding } from './verdict.ts';

/** Keyspace events in a learner's words. In English each follows "the key is". */
const WORDS: readonly (readonly [events: RegExp, words: Localized])[] = [
  [/^set$/, { en: 'set', ko: '값 저장' }],
  [/^del$/, { en: 'deleted', ko: '삭제' }],
  [/^expired$/, { en: 'removed by its TTL', ko: '만료' }],
  [/^evicted$/, { en: 'evicted', ko: 'eviction' }],
  [/^expire$/, { en: 'given a TTL', ko: 'TTL 설정' }],
  [/^persist$/, { en: 'rid of its TTL', ko: 'TTL 제거' }],
  [/^(h?incrby|zincr)$/, { en: 'incremented', ko: '증감' }],
  [/^h?incrbyfloat$/, { en: 'incremented by a fraction', ko: '실수 증감' }],
  [/^[lr]push$/, { en: 'pushed to', ko: 'push' }],
  [/^([lrs]pop|zpopm..)$/, { en: 'popped from', ko: 'pop' }],
  [/^(s|z|x|pf)add$/, { en: 'added to', ko: '원소 추가' }],
  [/^([lsz]rem|[hx]del)$/, { en: 'removed from', ko: '원소 삭제' }],
  [/^rename_/, { en: 'renamed', ko: '이름 변경' }],
  [/^new$/, { en: 'created', ko: '생성' }],
];

export function wordsFor(events: readonly string[], language: Language): string {
  const phrases = events.map((event) => {
    const fallback = { en: `changed by ${event.toUpperCase()}`, ko: event.toUpperCase() };
    return (WORDS.find(([pattern]) => pattern.test(event))?.[1] ?? fallback)[language];
  });
  return [...new Set(phrases)].join(language === 'en' ? ' or ' : '·');
}

/** Whether something happened often enough and not too often. `phrase` puts a number of times into a sentence. */
export function examineTimes(
  count: number,
  { atLeast, atMost }: { readonly atLeast: number; readonly atMost?: number },
  phrase: (times: Localized) => Localized,
): Finding {
  return {
    holds: count >= atLeast && count <= (atMost ?? count),
    expected: phrase(describeTimes(atLeast, atMost)),
    found: phrase(describeTimes(count, count)),
  };
}

function describeTimes(atLeast: number, atMost: number | undefined): Localized {
  const times = (count: number): string => (count === 1 ? 'once' : `${count} times`);
  if (atMost === 0) return { en: 'never', ko: '없음' };
  if (atMost === undefined) return { en: `at least ${times(atLeast)}`, ko: `${atLeast}번 이상` };
  if (atMost === atLeast) return { en: times(atLeast), ko: `${atLeast}번` };
  return { en: `${atLeast} to ${atMost} times`, ko: `${atLeast}~${atMost}번` };
}
