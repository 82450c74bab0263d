import type { Language, Localized } from '../../lab/language.ts';
import type { Story, StoryEvent } from './story.ts';

export const roundedMs = (durationMs: number): number =>
  durationMs < 10 ? Number(durationMs.toPrecision(2)) : Math.round(durationMs);

/** One row of a story in words, for a terminal or a screen reader. */
export function describeEvent(event: StoryEvent): Localized {
  const same = (text: string): Localized => ({ en: text, ko: text });
  switch (event.kind) {
    case 'call':
      return { en: `${event.instance} starts ${event.text}`, ko: `${event.instance}: ${event.text} 시작` };
    case 'return':
      if (event.text === 'undefined') return { en: `${event.instance} returns`, ko: `${event.instance}: 완료` };
      return { en: `${event.instance} returns ${event.text}`, ko: `${event.instance}: ${event.text} 반환` };
    case 'throw':
      return { en: `${event.instance} throws ${event.text}`, ko: `${event.instance}: 예외 ${event.text}` };
    case 'stall':
      return {
        en: `${event.instance} stalls for ${roundedMs(event.durationMs)} ms`,
        ko: `${event.instance}: ${roundedMs(event.durationMs)} ms 동안 멈춤`,
      };
    case 'death':
      return { en: `${event.instance} dies`, ko: `${event.instance}: 비정상 종료` };
    case 'note':
      return event.text;
    case 'gap':
      return { en: `… ${event.count} more steps`, ko: `… ${event.count}단계 생략` };
    default: {
      const result = event.result === undefined ? '' : ` → ${event.result}`;
      return same(
        `${event.instance} › ${event.kind === 'redis' ? 'Redis' : 'DB'}: ${event.text}${result}${event.times > 1 ? ` (×${event.times})` : ''}`,
      );
    }
  }
}

const DAY_MS = 86_400_000;

const showTime = (atMs: number): string => (atMs < DAY_MS ? `${atMs.toFixed(1)} ms` : `${Math.floor(atMs / DAY_MS)} d`);

export function storyLines({ events, sentence }: Story, language: Language): string[] {
  const rows = events.map((event) => {
    const place = 'line' in event && event.line !== undefined ? `  [:${event.line}]` : '';
    return `${showTime(event.atMs).padStart(12)}  ${describeEvent(event)[language]}${place}`;
  });
  return [...rows, sentence[language]];
}
