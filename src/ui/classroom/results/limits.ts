import type { Localized } from '../../../catalog/localized.ts';
import type { Ungradable } from '../../../protocol/hand-in.ts';
import { say } from '../../preferences.ts';

const WORDS: Readonly<Record<Ungradable, Localized>> = {
  invalid: { en: 'It is no answer to this exercise.', ko: '이 연습 문제의 답이 아닙니다.' },
  work: { en: 'It does more work than grading allows.', ko: '채점에서 허용하는 작업량을 넘습니다.' },
  time: { en: 'Grading it took too long.', ko: '채점 제한 시간을 넘겼습니다.' },
  memory: { en: 'Grading it took too much memory.', ko: '채점 중 메모리 한도를 넘겼습니다.' },
  crash: { en: 'The grader failed on it.', ko: '채점 중 오류가 났습니다.' },
};

/** Why an attempt got no verdict. */
export const limitWords = (id: string): string => say(WORDS[id as Ungradable]);
