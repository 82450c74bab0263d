import type { ChronicleEvent } from '../chronicle.ts';
import type { Run } from '../run.ts';

const MAX_PAGE_ENTRIES = 500;

/** Times are milliseconds since the setup ended. `:rewind` to an input's time stops just before it. */
export type EventEntry = { readonly atMs: number } & (
  | ({ readonly source: 'node' } & Omit<ChronicleEvent, 'atUs'>)
  | { readonly source: 'input' | 'happening'; readonly text: string }
);

/** How many node events and marks lie behind. It is void once the lab has been replayed. */
export interface EventCursor {
  readonly events: number;
  readonly marks: number;
}

export interface EventPage {
  readonly entries: readonly EventEntry[];
  /** Gives what follows, also what has yet to happen. */
  readonly next: EventCursor;
  readonly more: boolean;
}

export interface EventQuery {
  /** Absent: from the start. */
  readonly cursor?: EventCursor;
  readonly limit?: number;
}

/** What the nodes announced and the learner typed, oldest first. The setup and a drill's happenings would give it away, and are left out. */
export function viewEvents(run: Run, { cursor, limit = MAX_PAGE_ENTRIES }: EventQuery = {}): EventPage {
  const { chronicle, marks } = run;
  const entries: EventEntry[] = [];
  let eventAt = Math.max(cursor?.events ?? 0, chronicle.setupCount, chronicle.forgotten);
  let markAt = cursor?.marks ?? 0;
  while (entries.length < Math.min(limit, MAX_PAGE_ENTRIES)) {
    const [event, mark] = [chronicle.events[eventAt - chronicle.forgotten], marks[markAt]];
    if (mark !== undefined && (event === undefined || mark.eventsBefore <= eventAt)) {
      const { atUs, kind, text } = mark;
      markAt++;
      if (kind !== 'secret' && run.msAt(atUs) >= 0) entries.push({ atMs: run.msAt(atUs), source: kind, text });
    } else if (event !== undefined) {
      const { atUs, ...rest } = event;
      eventAt++;
      entries.push({ atMs: run.msAt(atUs), source: 'node', ...rest });
    } else break;
  }
  return {
    entries,
    next: { events: eventAt, marks: markAt },
    more: eventAt < chronicle.count || markAt < marks.length,
  };
}
