import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Step } from '../../../course/lesson.ts';
import { type Cell, hasPassed } from '../../../protocol/grid.ts';
import { counted } from '../../common/format.ts';
import { language, say, t } from '../../preferences.ts';
import { useSite } from '../../site.ts';
import { isNamesake } from '../names.ts';
import { type Person, type RowCells, STATUSES } from './rows.ts';

const PAGE_ROWS = 10;

interface Props {
  readonly exercises: readonly string[];
  readonly steps: ReadonlyMap<string, Step>;
  readonly learners: readonly Person[];
  readonly cells: ReadonlyMap<string, RowCells>;
  /** Without an exercise, the learner's name was chosen. */
  onOpen(learner: string, exercise: string | undefined): void;
}

/** Column 0 is the name. */
function moved({ key, ctrlKey }: KeyboardEvent, row: number, column: number): [number, number] | undefined {
  const end = Number.POSITIVE_INFINITY;
  const moves: Record<string, [number, number]> = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [row - PAGE_ROWS, column],
    PageDown: [row + PAGE_ROWS, column],
    Home: [ctrlKey ? 0 : row, 0],
    End: [ctrlKey ? end : row, end],
  };
  return moves[key];
}

const within = (index: number, count: number): number => Math.max(Math.min(index, count - 1), 0);

/** Learners by exercises. It is one stop for the Tab key, and the arrows move within it. */
export function Grid({ exercises, steps, learners, cells, onOpen }: Props): JSX.Element {
  const body = useRef<HTMLTableSectionElement>(null);
  const [active, setActive] = useState({ learner: '', column: 0 });
  const row = Math.max(
    learners.findIndex(({ id }) => id === active.learner),
    0,
  );
  const column = within(active.column, exercises.length + 1);
  const cellAt = (at: number, across: number): HTMLElement | undefined => body.current!.rows[at]?.cells[across];
  const positionOf = ({ target }: Event): { learner: string; column: number } | undefined => {
    const cell = (target as Element).closest<HTMLTableCellElement>('tbody :is(td, th)');
    const learner = cell && learners[(cell.parentElement as HTMLTableRowElement).sectionRowIndex];
    return learner ? { learner: learner.id, column: cell.cellIndex } : undefined;
  };
  const open = (event: Event): void => {
    const position = positionOf(event);
    if (position) onOpen(position.learner, exercises[position.column - 1]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const cell = event.target as HTMLTableCellElement;
    const to = moved(event, (cell.parentElement as HTMLTableRowElement).sectionRowIndex, cell.cellIndex);
    if (to) cellAt(within(to[0], learners.length), within(to[1], exercises.length + 1))?.focus();
    else if (event.key === 'Enter' || event.key === ' ') open(event);
    else return;
    event.preventDefault();
  };
  useLayoutEffect(() => {
    const cell = cellAt(row, column);
    cell?.setAttribute('tabindex', '0');
    return () => cell?.setAttribute('tabindex', '-1');
  }, [learners[row]?.id, column, exercises]);
  return (
    <div class="grid-scroll">
      <table
        class="grid"
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is the element for this role
        role="grid"
        aria-label={t('Learners by exercises', '학습자별 연습 문제 결과')}
        style={{ '--columns': exercises.length }}
        onClick={open}
        onKeyDown={onKeyDown}
        onFocusIn={(event) => setActive(positionOf(event) ?? active)}
      >
        <Head exercises={exercises} steps={steps} />
        <tbody ref={body}>
          {learners.map((learner) => (
            <Row key={learner.id} learner={learner} cells={cells.get(learner.id)} exercises={exercises} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Head({ exercises, steps }: Pick<Props, 'exercises' | 'steps'>): JSX.Element {
  const { lessons } = useSite();
  const columns = exercises.map((id) => ({ id, lesson: lessons.find((each) => each.exercises.includes(id))! }));
  const starts = columns.flatMap(({ lesson }, at) => (lesson === columns[at - 1]?.lesson ? [] : [at]));
  const groups = starts.map((start, at) => ({ ...columns[start]!, span: (starts[at + 1] ?? columns.length) - start }));
  return (
    <>
      <colgroup />
      {groups.map(({ id, span }) => (
        <colgroup key={id} span={span} />
      ))}
      <thead>
        <tr>
          <th scope="col" rowSpan={2} class="grid-corner">
            {t('Learner', '학습자')}
          </th>
          {groups.map(({ id, lesson, span }) => (
            <th key={id} scope="colgroup" colSpan={span} title={say(lesson.title)}>
              {say(lesson.title)}
            </th>
          ))}
        </tr>
        <tr>
          {columns.map(({ id, lesson }) => (
            <th key={id} scope="col" title={steps.get(id)?.text.title}>
              {lesson.exercises.indexOf(id) + 1}
              <span class="unseen">. {steps.get(id)?.text.title}</span>
            </th>
          ))}
        </tr>
      </thead>
    </>
  );
}

interface RowProps {
  readonly learner: Person;
  readonly cells: RowCells | undefined;
  readonly exercises: readonly string[];
}

function Row({ learner, cells, exercises }: RowProps): JSX.Element {
  const { name, online, readyPercent = 100, stuck, place } = learner;
  const here = online ? place?.exercise : undefined;
  const draw = (): JSX.Element => (
    <tr>
      <th scope="row" tabIndex={-1} data-offline={online === false}>
        <div>
          <span class="grid-name" title={name} data-namesake={isNamesake(name)}>
            {name}
          </span>
          {online === false && <small>{t('offline', '오프라인')}</small>}
          {online && readyPercent !== null && readyPercent < 100 && <small>↓{readyPercent}%</small>}
          <span class="grid-count">{exercises.filter((id) => hasPassed(cells?.get(id))).length}</span>
        </div>
      </th>
      {exercises.map((id) => drawCell(id, cells?.get(id), stuck?.exercise === id, here === id))}
    </tr>
  );
  return useMemo(draw, [name, online, readyPercent, stuck?.exercise, here, cells, exercises, language.value]);
}

function drawCell(id: string, cell: Cell | undefined, stuck: boolean, here: boolean): JSX.Element {
  const words = [
    stuck && t('stuck', '막힘'),
    cell ? say(STATUSES[cell.status]) : t('not tried', '시도 안 함'),
    cell && t(counted(cell.attempts, 'attempt'), `시도 ${cell.attempts}회`),
    here && t('here now', '지금 보는 중'),
  ]
    .filter(Boolean)
    .join(', ');
  const sign = stuck ? '⚑' : cell ? STATUSES[cell.status].sign : '';
  return (
    <td
      key={id}
      tabIndex={-1}
      aria-label={words}
      title={cell && words}
      data-status={cell?.status}
      data-stuck={stuck || undefined}
      data-here={here || undefined}
    >
      {cell?.status === 'failed' && cell.attempts > 1 ? `${sign}${Math.min(cell.attempts, 99)}` : sign}
    </td>
  );
}

export function Legend({ live }: { readonly live: boolean }): JSX.Element {
  return (
    <ul class="legend">
      {Object.entries(STATUSES).map(
        ([status, words]) =>
          (live || status !== 'grading') && (
            <li key={status}>
              <b data-status={status}>{words.sign}</b>
              {say(words)}
            </li>
          ),
      )}
      {live && (
        <>
          <li>
            <b data-stuck="true">⚑</b>
            {t('stuck', '막힘')}
          </li>
          <li>
            <b data-here="true" />
            {t('here now', '지금 보는 중')}
          </li>
        </>
      )}
    </ul>
  );
}
