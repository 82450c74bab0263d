import type { Run } from '../run.ts';
import { ControlError } from './control.ts';

export function answer(run: Run, rest: string): void {
  const { answers = [] } = run.scenario;
  if (answers.length === 0)
    throw new ControlError({ en: 'This lab asks no question.', ko: '이 실습에는 답할 질문이 없습니다.' });
  const choice = rest.toLowerCase();
  if (!answers.includes(choice))
    throw new ControlError({
      en: `Give one of: ${answers.join(', ')}.`,
      ko: `다음 중 하나를 적어 주세요: ${answers.join(', ')}`,
    });
  run.answer = choice;
  run.current.note('info', { en: `Your answer is ${choice}.`, ko: `답을 기록했습니다: ${choice}` });
}
