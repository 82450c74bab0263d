import './task.css';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { ExerciseText } from '../../course/lesson.ts';
import { classroom } from '../classroom/current.ts';
import { announce } from '../common/announcer.tsx';
import { Icon } from '../common/icon.tsx';
import { Notice } from '../common/notice.tsx';
import { Prose, spokenText } from '../common/prose.tsx';
import { useLasting } from '../common/use-lasting.ts';
import { t } from '../preferences.ts';
import { useSite } from '../site.ts';
import type { Attempt } from './attempt.ts';
import { answerViewOf, isDrill } from './exercise-kinds.ts';
import { useReveal } from './reveal.ts';

export function TaskCard({ attempt, text }: { readonly attempt: Attempt; readonly text: ExerciseText }): JSX.Element {
  const { exercise } = attempt;
  const { progress } = useSite();
  const mark = progress.marks.value.get(exercise.id);
  const passed = mark?.pass !== undefined;
  const alert = isDrill(exercise);
  const hints = text.hints.slice(0, mark?.hintsShown ?? 0);
  const showSolution = attempt.solutionShown.value;
  const withheld = classroom.value?.solutionsHidden.value ?? false;
  useLayoutEffect(() => {
    if (withheld) attempt.solutionShown.value = false;
  }, [withheld]);
  const lastHint = useReveal<HTMLLIElement>(hints.length);
  const debrief = useReveal<HTMLHeadingElement>(passed, 'center');
  const Answer = answerViewOf(attempt);

  const nextHint = (): void => {
    if (hints.length === text.hints.length) return;
    announce(spokenText(text.hints[hints.length]));
    void progress.mark(exercise.id, { hintsShown: hints.length + 1 });
  };
  const toggleSolution = (): void => {
    // Reading it after passing takes nothing away from the pass.
    if (!passed) void progress.mark(exercise.id, { solutionViewed: true });
    if (!passed && !showSolution) classroom.value?.noteSolutionViewed?.(exercise.id);
    attempt.solutionShown.value = !showSolution;
  };
  const helpButtons = (
    <>
      {text.hints.length > 0 && (
        <button type="button" class="button" aria-disabled={hints.length === text.hints.length} onClick={nextHint}>
          {t('Hint', '힌트')}
          <span class="muted">
            {hints.length}/{text.hints.length}
          </span>
        </button>
      )}
      {withheld ? (
        <span class="muted withheld">{t('The instructor has hidden solutions.', '강사가 풀이를 숨겼습니다.')}</span>
      ) : (
        <button type="button" class="button quiet" aria-expanded={showSolution} onClick={toggleSolution}>
          {showSolution ? t('Hide solution', '풀이 숨기기') : t('Show solution', '풀이 보기')}
        </button>
      )}
    </>
  );

  return (
    <section
      class="task"
      aria-labelledby="task-title"
      data-passed={passed}
      data-alert={alert}
      aria-busy={attempt.grading.value > 0}
    >
      <p class="eyebrow">
        {alert ? t('Alert', '경보') : 'checks' in exercise ? t('Your task', '과제') : t('Question', '문제')}
        {mark?.solutionViewed && <span class="muted"> · {t('solution viewed', '풀이 확인함')}</span>}
      </p>
      <h2 id="task-title" tabIndex={-1}>
        {text.title}
      </h2>
      <Prose html={text.task} />
      <Answer {...{ attempt, exercise, text, passed, showSolution, helpButtons }} />
      <GradingState attempt={attempt} />
      {hints.length > 0 && (
        <ol class="hints" aria-label={t('Hints', '힌트')}>
          {hints.map((hint, at) => (
            <li key={at} ref={at === hints.length - 1 ? lastHint : undefined}>
              <Prose html={hint} />
            </li>
          ))}
        </ol>
      )}
      {passed && (
        <div class="debrief">
          <h3 ref={debrief}>
            <span class="seal">
              <Icon name="check" />
            </span>
            {t('Passed', '통과')}
          </h3>
          <Prose html={text.debrief} />
        </div>
      )}
    </section>
  );
}

const SLOW_MS = 1500;

function GradingState({ attempt }: { readonly attempt: Attempt }): JSX.Element | null {
  const slow = useLasting(attempt.grading.value > 0, SLOW_MS);
  const failure = attempt.failure.value;
  // A check of code shows its own progress, and knows what a hang means.
  if (attempt.exercise.kind === 'code' && failure?.hung !== false) return null;
  if (failure !== undefined) {
    return (
      <Notice tone="problem">
        {t(
          'This could not be graded. Your work is kept; check again to retry.',
          '채점하지 못했습니다. 작업은 남아 있으니 다시 확인해 보세요.',
        )}{' '}
        {failure.detail}
      </Notice>
    );
  }
  if (!slow) return null;
  return (
    <Notice tone="info">
      <p>{t('Grading…', '채점하는 중…')}</p>
      <button type="button" class="button small" onClick={() => attempt.stopGrading()}>
        {t('Stop grading', '채점 중단')}
      </button>
    </Notice>
  );
}
