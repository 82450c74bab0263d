import type { JSX } from 'preact';
import type { CodeExercise } from '../../course/exercise.ts';
import { Notice } from '../common/notice.tsx';
import { t } from '../preferences.ts';
import { Checks } from './checks.tsx';
import type { AnswerProps } from './exercise-kinds.ts';
import { Lines } from './terminal-answer.tsx';

/** The page has no code editor, so it shows the starter and says how to have an answer graded. */
export function CodeAnswer({ exercise, text, showSolution, helpButtons }: AnswerProps<CodeExercise>): JSX.Element {
  return (
    <>
      <Checks text={text} verdict={undefined} />
      <div class="given">
        <Lines lines={exercise.starter.split('\n')} />
      </div>
      <Notice tone="info">
        {t(
          'This page cannot grade code. Save your answer and run',
          '이 페이지에서는 코드를 채점할 수 없습니다. 답을 파일로 저장하고 실행하세요:',
        )}{' '}
        <code>keydojo grade {exercise.id} answer.ts</code>
      </Notice>
      <div class="actions">{helpButtons}</div>
      {showSolution && (
        <div class="solution">
          <h3>{t('One solution', '풀이 예')}</h3>
          <Lines lines={exercise.solution.split('\n')} />
        </div>
      )}
    </>
  );
}
