import type { JSX, RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ExerciseText } from '../../course/lesson.ts';
import { Icon } from '../common/icon.tsx';
import { t } from '../preferences.ts';
import { useSite } from '../site.ts';
import type { Attempt } from './attempt.ts';
import { Checks } from './checks.tsx';

interface Props {
  readonly attempt: Attempt;
  readonly text: ExerciseText;
  readonly card: RefObject<HTMLElement | null>;
}

/** Keeps the task and its checks in sight while the learner reads the text above it. */
export function TaskDock({ attempt, text, card }: Props): JSX.Element | null {
  const passed = useSite().progress.hasPassed(attempt.exercise.id);
  const [below, setBelow] = useState(false);
  useEffect(() => {
    const root = card.current!.closest('.reading-scroll');
    const observer = new IntersectionObserver((entries) => setBelow(!entries.at(-1)!.isIntersecting), {
      root,
      rootMargin: '10000px 0px -30% 0px',
    });
    observer.observe(card.current!);
    return () => observer.disconnect();
  }, []);
  if (!below) return null;
  const goToTask = (): void => {
    card.current!.querySelector('h2')!.focus({ preventScroll: true });
    card.current!.scrollIntoView({ block: 'start' });
  };
  const verdict = attempt.verdict.value;
  const total = 'checks' in attempt.exercise ? attempt.exercise.checks.length : 0;
  return (
    <div class="dock" data-passed={passed}>
      <button type="button" onClick={goToTask}>
        <span class="eyebrow">
          {passed ? t('Passed', '통과') : total > 0 ? t('Your task', '과제') : t('Question', '문제')}
        </span>
        <strong>{text.title}</strong>
        {total > 0 && (
          <span class="muted">
            {verdict?.checks.filter(({ holds }) => holds).length ?? 0}/{total}
          </span>
        )}
        <Icon name="down" />
      </button>
      {total > 0 && !passed && (
        <div aria-hidden="true" inert>
          <Checks text={text} verdict={verdict} />
        </div>
      )}
    </div>
  );
}
