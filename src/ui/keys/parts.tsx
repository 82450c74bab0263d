import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatDuration } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';

/** Time left, on the lab's clock. */
export function Countdown({
  lab,
  untilMs,
}: {
  readonly lab: LiveLab;
  readonly untilMs: number | undefined;
}): JSX.Element | null {
  if (untilMs === undefined) return null;
  return (
    <span class="ttl" title="TTL">
      <Icon name="clock" />
      <span class="unseen">TTL </span>
      {formatDuration(untilMs - lab.status.value!.unixMs)}
    </span>
  );
}

export interface Pages<C> {
  /** The cursor of the page shown. The first has none. */
  readonly from: C | undefined;
  readonly number: number;
  forward(next: C): void;
  back(): void;
}

/** Pages through something by cursor, going back to the first page whenever `subject` changes. */
export function usePages<C>(subject: string): Pages<C> {
  const [state, setState] = useState({ subject, cursors: [] as C[] });
  const cursors = state.subject === subject ? state.cursors : [];
  return {
    from: cursors.at(-1),
    number: cursors.length + 1,
    forward: (next) => next !== cursors.at(-1) && setState({ subject, cursors: [...cursors, next] }),
    back: () => setState({ subject, cursors: cursors.slice(0, -1) }),
  };
}

interface PagerProps<C> {
  readonly pages: Pages<C>;
  readonly next: C | undefined;
  /** What is on the pages. */
  readonly of: string;
}

export function Pager<C>({ pages, next, of }: PagerProps<C>): JSX.Element | null {
  if (pages.number === 1 && next === undefined) return null;
  return (
    <span class="pager">
      <button
        type="button"
        class="button quiet small"
        aria-label={t(`Previous ${of}`, `이전 ${of}`)}
        aria-disabled={pages.number === 1}
        onClick={pages.back}
      >
        <Icon name="left" />
      </button>
      {pages.number}
      <button
        type="button"
        class="button quiet small"
        aria-label={t(`Next ${of}`, `다음 ${of}`)}
        aria-disabled={next === undefined}
        onClick={() => next !== undefined && pages.forward(next)}
      >
        <Icon name="right" />
      </button>
    </span>
  );
}
