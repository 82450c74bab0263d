import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Exercise } from '../../course/exercise.ts';
import type { Lesson, Step } from '../../course/lesson.ts';
import { seedsOf, withSeed } from '../../course/variants.ts';
import { classroom, inView } from '../classroom/current.ts';
import { Icon } from '../common/icon.tsx';
import { lazy } from '../common/loading.tsx';
import { Prose } from '../common/prose.tsx';
import { Title } from '../common/title.tsx';
import { useOwned } from '../common/use-owned.ts';
import { ConfFile } from '../conf/conf-file.ts';
import { say, t } from '../preferences.ts';
import { lessonLink } from '../route.ts';
import { useSite } from '../site.ts';
import type { Work } from '../storage/work.ts';
import { Workbench } from '../workbench/workbench.tsx';
import { Attempt, type Variation } from './attempt.ts';
import { TaskCard } from './task-card.tsx';
import { TaskDock } from './task-dock.tsx';
import { TranscriptBlock } from './transcript-block.tsx';

const CodeDesk = lazy(async () => (await import('../code/code-desk.tsx')).CodeDesk);
const ConfDesk = lazy(async () => (await import('../conf/conf-desk.tsx')).ConfDesk);

interface Position {
  readonly lesson: Lesson;
  readonly step: Step;
}

interface Props extends Position {
  readonly work: Work;
  readonly notices: JSX.Element;
  /** Opens another saved version of the work. */
  reopen(id: string): void;
}

/** Inputs mean nothing in another variation, so each has its own saved work. */
function variationOf({ step, work, reopen }: Props, { scenario }: Exercise): Variation | undefined {
  const seeds = seedsOf(step.exercise);
  if (seeds.length === 1) return undefined;
  const number = seeds.indexOf(scenario.seed) + 1;
  const seed = seeds[number];
  const origin = seed === undefined ? undefined : { seed, epochMs: scenario.epochMs, timeZone: scenario.timeZone };
  return { number, count: seeds.length, next: () => void work.turnTo(origin).then(reopen) };
}

export function StepView(props: Props): JSX.Element {
  const { lesson, step, work, notices } = props;
  const { progress } = useSite();
  const attempt = useOwned(() => {
    const exercise = withSeed(step.exercise, work.draft.origin?.seed ?? step.exercise.scenario.seed);
    return new Attempt(exercise, work, progress, variationOf(props, exercise));
  });
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => void progress.mark(step.exercise.id), []);
  useLayoutEffect(() => {
    const view = { exercise: step.exercise.id, work: () => attempt.answer };
    inView.value = view;
    return () => {
      if (inView.peek() === view) inView.value = undefined;
    };
  }, []);
  return (
    <div class="lesson" data-exercise={step.exercise.id}>
      <div class="reading">
        <Steps lesson={lesson} step={step} />
        {notices}
        <div class="reading-scroll">
          <article>
            <Title text={step.heading} tab={`${step.heading} · ${lesson.title}`} />
            {step.prose.map((block, at) =>
              block.kind === 'html' ? (
                <Prose key={at} html={block.html} />
              ) : (
                <TranscriptBlock key={at} lab={attempt.lab} transcript={block} />
              ),
            )}
            <div ref={card}>
              <TaskCard attempt={attempt} text={step.text} />
            </div>
            {step === lesson.steps.at(-1) && lesson.closing !== '' && <Prose html={lesson.closing} />}
            <Onward lesson={lesson} step={step} />
          </article>
        </div>
        <TaskDock attempt={attempt} text={step.text} card={card} />
      </div>
      <Workplace attempt={attempt} />
    </div>
  );
}

export function Workplace({ attempt }: { readonly attempt: Attempt }): JSX.Element {
  const { exercise, lab, file } = attempt;
  if (exercise.kind === 'code') return <CodeDesk attempt={attempt} exercise={exercise} />;
  if (exercise.kind === 'terminal' && file instanceof ConfFile) return <ConfDesk {...{ attempt, exercise, file }} />;
  // The key browser would give away the answer to many a question.
  return <Workbench lab={lab} panelOpen={'checks' in exercise} />;
}

function Steps({ lesson, step }: Position): JSX.Element {
  const { progress } = useSite();
  return (
    <nav class="steps" aria-label={t('Steps of this lesson', '이 레슨의 단계')}>
      <span class="steps-title">{lesson.title}</span>
      <ol>
        {lesson.steps.map((each, at) => {
          const passed = progress.hasPassed(each.exercise.id);
          return (
            <li key={each.exercise.id}>
              <a
                href={lessonLink(lesson.id, each.exercise.id)}
                title={each.heading}
                aria-label={`${at + 1}. ${each.heading}${passed ? t(' (passed)', ' (통과)') : ''}`}
                aria-current={each === step ? 'step' : undefined}
                data-passed={passed}
              >
                {passed ? <Icon name="check" /> : at + 1}
              </a>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}

function Onward({ lesson, step }: Position): JSX.Element {
  const { lessons, progress } = useSite();
  const at = lesson.steps.indexOf(step);
  const [previous, next] = [lesson.steps[at - 1], lesson.steps[at + 1]];
  const agenda = classroom.value?.lessons.value ?? [];
  const inClass = agenda.includes(lesson.id);
  const order = inClass ? agenda : lessons.map(({ id }) => id);
  const nextLesson = lessons.find(({ id }) => id === order[order.indexOf(lesson.id) + 1]);
  const passed = progress.hasPassed(step.exercise.id);
  const onward = (): [href: string, text: string] => {
    if (next)
      return [
        lessonLink(lesson.id, next.exercise.id),
        passed ? t('Next step', '다음 단계') : t('Skip this step', '이 단계 건너뛰기'),
      ];
    if (nextLesson) return [lessonLink(nextLesson.id), `${t('Next lesson', '다음 레슨')}: ${say(nextLesson.title)}`];
    if (inClass) return ['#/class', t('Back to your lessons', '수업 레슨으로 돌아가기')];
    return ['#/', t('Back to the course', '코스로 돌아가기')];
  };
  const [href, text] = onward();
  return (
    <div class="onward">
      {previous && (
        <a class="button quiet" href={lessonLink(lesson.id, previous.exercise.id)}>
          <Icon name="left" />
          {t('Back', '이전')}
        </a>
      )}
      <a class={passed ? 'button primary' : 'button quiet'} href={href} rel="next">
        {text}
        <Icon name="right" />
      </a>
    </div>
  );
}
