import '../../lesson/lesson.css';
import '../../lesson/task.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Grading } from '../../../course/hand-in.ts';
import type { Step } from '../../../course/lesson.ts';
import { withSeed } from '../../../course/variants.ts';
import type { Cell } from '../../../protocol/grid.ts';
import type { Failure, HandIn, Outcome } from '../../../protocol/hand-in.ts';
import { Dialog } from '../../common/dialog.tsx';
import { counted } from '../../common/format.ts';
import { useLoaded } from '../../common/loading.tsx';
import { Notice } from '../../common/notice.tsx';
import { Prose } from '../../common/prose.tsx';
import { causeOf } from '../../common/refusal.ts';
import { useOwned } from '../../common/use-owned.ts';
import { Checks } from '../../lesson/checks.tsx';
import { say, t } from '../../preferences.ts';
import { CodeReplay } from './code-replay.tsx';
import { FailureWords, OptionWords } from './failure-words.tsx';
import { limitWords } from './limits.ts';
import { Regrader } from './regrader.ts';
import { type Person, STATUSES } from './rows.ts';
import { TerminalReplay } from './terminal-replay.tsx';

export interface Latest {
  readonly handIn: HandIn;
  readonly outcome?: Outcome;
}

interface Props {
  readonly person: Person;
  readonly step: Step;
  readonly cell: Cell | undefined;
  load(): Promise<Latest | null>;
  onClose(): void;
}

export function AttemptDialog({ person, step, cell, load, onClose }: Props): JSX.Element {
  // What is being looked at stays, even when a newer attempt comes in.
  const [seen, setSeen] = useState(cell?.attempts);
  const { value: latest, error } = useLoaded(load, [seen]);
  const { id } = step.exercise;
  const note = person.stuck?.exercise === id ? person.stuck.note : '';
  return (
    <Dialog title={`${person.name} · ${step.text.title}`} onClose={onClose}>
      <div class="attempt">
        {cell && (
          <p class="legend">
            <span>
              <b data-status={cell.status}>{STATUSES[cell.status].sign}</b>
              {say(STATUSES[cell.status])}
            </span>
            <span>{t(counted(cell.attempts, 'attempt'), `시도 ${cell.attempts}회`)}</span>
            {(person.solutionsViewed?.includes(id) || latest?.handIn.solutionViewed) && (
              <span>{t('solution viewed', '풀이 확인함')}</span>
            )}
          </p>
        )}
        {note && <Notice tone="warning">⚑ {note}</Notice>}
        {error && <Notice tone="problem">{say(causeOf(error))}</Notice>}
        {cell?.attempts !== seen && (
          <Notice tone="info">
            <p>{t('A newer attempt has come in.', '새 시도가 들어왔습니다.')}</p>
            <button type="button" class="button small" onClick={() => setSeen(cell?.attempts)}>
              {t('Open it', '열기')}
            </button>
          </Notice>
        )}
        <details>
          <summary>{t('The task', '과제')}</summary>
          <Prose html={step.text.task} />
        </details>
        {latest === null && <p class="muted">{t('Nothing is handed in yet.', '아직 제출한 내용이 없습니다.')}</p>}
        {latest && <Replay key={latest.handIn.id} step={step} latest={latest} />}
      </div>
    </Dialog>
  );
}

function Replay({ step, latest: { handIn, outcome } }: { readonly step: Step; readonly latest: Latest }): JSX.Element {
  const { answer, seed } = handIn.work;
  const exercise = seed === undefined ? step.exercise : withSeed(step.exercise, seed);
  const regrader = useOwned(() => new Regrader());
  const { value: grading } = useLoaded(() => regrader.grade(step.exercise, handIn.work), []);
  const verdict = grading && 'verdict' in grading ? grading.verdict : undefined;
  const text = typeof answer === 'string' ? answer : answer.map(({ line }) => line).join('\n');
  const failure = outcome?.passed === false ? outcome.failure : undefined;
  return (
    <>
      {exercise.kind === 'terminal' && <TerminalReplay scenario={exercise.scenario} answer={answer} />}
      {exercise.kind === 'code' && <CodeReplay source={text} verdict={verdict} />}
      {'checks' in exercise ? (
        verdict && <Checks text={step.text} verdict={verdict} explained />
      ) : (
        <QuestionAnswer step={step} answer={text} />
      )}
      {failure && <Explanation failure={failure} step={step} answer={text} />}
      <GradingNote grading={grading} outcome={outcome} />
    </>
  );
}

/** What the answer and the checks above it do not say already. */
function Explanation(props: {
  readonly failure: Failure;
  readonly step: Step;
  readonly answer: string;
}): JSX.Element | null {
  const { failure, step, answer } = props;
  const { kind, id } = failure;
  if (kind === 'answer' || (kind === 'check' && 'checks' in step.exercise)) return null;
  const reason = kind === 'option' && Object.hasOwn(step.text.reasons, id) ? step.text.reasons[id] : undefined;
  return (
    <div class="mistake">
      {!(reason && id === answer) && <FailureWords failure={failure} step={step} />}
      {reason && <Prose html={reason} />}
    </div>
  );
}

function GradingNote({
  grading,
  outcome,
}: {
  readonly grading?: Grading;
  readonly outcome?: Outcome;
}): JSX.Element | null {
  if (grading === undefined)
    return (
      <p class="muted" role="status">
        {t('Grading it again here…', '여기서 다시 채점하는 중…')}
      </p>
    );
  if ('ungradable' in grading)
    return outcome?.passed === false && outcome.failure.kind === 'ungradable' ? null : (
      <Notice tone="warning">{limitWords(grading.ungradable)}</Notice>
    );
  if (outcome === undefined || outcome.passed === grading.verdict.passed) return null;
  return (
    <Notice tone="warning">
      {grading.verdict.passed
        ? t('It passes in this browser, unlike in the grid.', '표와 달리 이 브라우저에서는 통과합니다.')
        : t('It fails in this browser, unlike in the grid.', '표와 달리 이 브라우저에서는 통과하지 못합니다.')}
    </Notice>
  );
}

const MAX_SHOWN = 2000;

function QuestionAnswer({ step, answer }: { readonly step: Step; readonly answer: string }): JSX.Element {
  const { exercise } = step;
  const shown = answer.slice(0, MAX_SHOWN);
  const List = exercise.kind === 'order' ? 'ol' : 'ul';
  return (
    <section class="stack">
      {exercise.kind === 'predict' && <pre class="replay-screen">{exercise.lines.join('\n')}</pre>}
      <h3>{t('The answer given', '제출한 답')}</h3>
      {exercise.kind === 'predict' ? (
        <pre>{shown}</pre>
      ) : (
        <List class="bullets">
          {shown
            .split(/[\s,]+/)
            .filter(Boolean)
            .map((id, at) => (
              <li key={at}>
                <OptionWords id={id} step={step} />
              </li>
            ))}
        </List>
      )}
    </section>
  );
}
