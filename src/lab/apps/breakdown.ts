import type { Localized } from '../../catalog/localized.ts';
import { type CodeFailure, MAX_MEMORY_MB } from './sandbox.ts';

/** A way for code to go wrong that no exercise has to foresee. */
export interface Breakdown {
  readonly kind: CodeFailure['kind'] | 'missing-export' | 'hang' | 'flood';
  readonly text: string;
  readonly line: number | undefined;
}

/** For each call that is running. */
export const MAX_STEPS_PER_CALL = 40_000;

export function explainBreakdown({ kind, text }: Breakdown): Localized {
  switch (kind) {
    case 'syntax':
      return { en: `The code does not parse: ${text}`, ko: `구문 오류가 있습니다: ${text}` };
    case 'throw':
      return { en: `The code threw ${text}`, ko: `예외가 발생했습니다: ${text}` };
    case 'missing-export':
      return { en: `The module must export a function named ${text}.`, ko: `모듈이 ${text} 함수를 export해야 합니다.` };
    case 'endless-loop':
      return {
        en: 'The code ran for millions of steps without waiting for anything. Look for a loop that never ends.',
        ko: '코드가 아무것도 기다리지 않고 수백만 단계를 실행했습니다. 끝나지 않는 반복문이 있는지 확인하세요.',
      };
    case 'memory':
      return {
        en: `The code used up its ${MAX_MEMORY_MB} MB of memory. Look for something that grows without end.`,
        ko: `코드가 메모리 ${MAX_MEMORY_MB}MB를 모두 사용했습니다. 끝없이 커지는 값이 있는지 확인하세요.`,
      };
    case 'stack':
      return {
        en: 'The call stack overflowed. Look for a function that calls itself without end.',
        ko: '호출 스택이 넘쳤습니다. 끝없는 재귀 호출이 있는지 확인하세요.',
      };
    case 'hang':
      return {
        en: `${text} never finished. Look for a promise that is never settled, or a wait that nothing ends.`,
        ko: `${text} 호출이 끝나지 않았습니다. 완료되지 않는 Promise나 끝나지 않는 대기가 있는지 확인하세요.`,
      };
    case 'flood':
      return {
        en: `The code sent commands or set timers without end (over ${MAX_STEPS_PER_CALL} for one call). Look for a loop or retry that never stops.`,
        ko: `코드가 명령이나 타이머를 끝없이 만들어 냅니다(호출 하나에 ${MAX_STEPS_PER_CALL}개 초과). 멈추지 않는 반복문이나 재시도가 있는지 확인하세요.`,
      };
  }
}
