import './results.css';
import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Step } from '../../../course/lesson.ts';
import { type Cell, commonestFailure, hasPassed } from '../../../protocol/grid.ts';
import { counted } from '../../common/format.ts';
import { LoadFailure } from '../../common/loading.tsx';
import { language, t } from '../../preferences.ts';
import { useSite } from '../../site.ts';
import { placeName, placeOf } from '../syllabus.ts';
import { AttemptDialog, type Latest } from './attempt-dialog.tsx';
import { FailureWords } from './failure-words.tsx';
import { Grid, Legend } from './grid.tsx';
import { byName, type Person, type RowCells } from './rows.ts';
import { useSteps } from './steps.ts';

export type Opened = { readonly learner: string; readonly exercise: string } | undefined;

interface Props {
  readonly exercises: readonly string[];
  readonly learners: readonly Person[];
  readonly cells: ReadonlyMap<string, RowCells>;
  /** The attempt that is open, for a page that has other ways to open one. */
  readonly opened?: Signal<Opened>;
  latest(learner: string, exercise: string): Promise<Latest | null>;
  onLearner?(learner: string): void;
}

/** The grid and each exercise's commonest failure, for a room and for a folder of files alike. */
export function Results({ learners: unsorted, cells, latest, onLearner, ...props }: Props): JSX.Element {
  const exercises = useMemo(() => props.exercises, [props.exercises.join()]);
  const learners = useMemo(() => unsorted.toSorted(byName), [unsorted]);
  const { steps, error } = useSteps(exercises);
  const own = useSignal<Opened>(undefined);
  const opened = props.opened ?? own;
  const open = (learner: string, exercise: string | undefined): void => {
    if (exercise === undefined) onLearner?.(learner);
    else opened.value = { learner, exercise };
  };
  const person = learners.find(({ id }) => id === opened.value?.learner);
  const step = steps.get(opened.value?.exercise ?? '');
  const columns = exercises.map((id) => ({
    id,
    column: learners.flatMap((each) => cells.get(each.id)?.get(id) ?? []),
  }));
  const tried = columns.filter(({ id, column }) => column.length > 0 && steps.has(id));
  return (
    <>
      {error && <LoadFailure error={error} />}
      <Grid {...{ exercises, steps, learners, cells }} onOpen={open} />
      <Legend live={onLearner !== undefined} />
      {tried.length > 0 && (
        <section class="class-section">
          <h2>{t('The commonest failures', '가장 흔한 실패')}</h2>
          <ol class="failures">
            {tried.map(({ id, column }) => (
              <Summary
                key={id}
                step={steps.get(id)!}
                column={column}
                total={learners.length}
                onOpen={(learner) => open(learner, id)}
              />
            ))}
          </ol>
        </section>
      )}
      {person && step && (
        <AttemptDialog
          key={`${person.id} ${step.exercise.id}`}
          {...{ person, step }}
          cell={cells.get(person.id)?.get(step.exercise.id)}
          load={() => latest(person.id, step.exercise.id)}
          onClose={() => {
            opened.value = undefined;
          }}
        />
      )}
    </>
  );
}

interface SummaryProps {
  readonly step: Step;
  readonly column: readonly Cell[];
  readonly total: number;
  onOpen(learner: string): void;
}

function Summary({ step, column, total, onOpen }: SummaryProps): JSX.Element {
  const site = useSite();
  const { id } = step.exercise;
  const passed = column.filter(hasPassed).length;
  const worst = commonestFailure(column, id);
  const { kind, id: cause } = worst?.value ?? {};
  const example = column.find(
    (cell) => !hasPassed(cell) && cell.failures[0]?.id === cause && cell.failures[0]?.kind === kind,
  );
  const draw = (): JSX.Element => (
    <li>
      <div>
        <strong>{step.text.title}</strong>
        <small class="muted">{placeName(site, placeOf(site, id))}</small>
      </div>
      <div class="pass-share">
        <progress max={total} value={passed} aria-hidden="true" />
        {t(`${passed}/${total} passed`, `${passed}/${total} 통과`)}
      </div>
      {worst ? (
        <div>
          <b>{t(counted(worst.learners, 'learner'), `${worst.learners}명`)}</b> ·{' '}
          <FailureWords failure={worst.value} step={step} />
        </div>
      ) : (
        <div class="muted">{t('No failures', '실패 없음')}</div>
      )}
      {worst && example && (
        <button type="button" class="button small" onClick={() => onOpen(example.learner)}>
          {t('See one', '사례 보기')}
        </button>
      )}
    </li>
  );
  return useMemo(draw, [step, passed, total, kind, cause, worst?.learners, example?.learner, language.value]);
}
