import type { EventEntry } from '../../lab/views/events.ts';
import { type NodeEntry, plainWords } from './event-words.ts';

/** One line of the timeline: an input, an event that one or more nodes had, or a run of routine steps. */
export interface Row {
  /** The place of its first entry among all. */
  readonly id: number;
  readonly routine: boolean;
  readonly entries: EventEntry[];
}

/** The same event on another node counts as an echo for this long. */
const ECHO_MS = 1000;
/** Routine steps this close share a row, even with other events between them. */
const INSTANT_MS = 5;
const TELLING_STEP =
  /^(-failover-abort|\+failover-end|\+convert-to-slave|\+tilt|\+failover-state-send|\+promoted-slave)/;
/** Lines that only move the clock. */
const PACING = /^\s*:(step|wait)\b/i;

function isRoutine({ kind, text }: NodeEntry): boolean {
  return kind === 'discovered' || kind === 'link-up' || (kind === 'step' && !TELLING_STEP.test(text));
}

/** With `port`, only what that node did and the inputs. */
export function rowsOf(entries: readonly EventEntry[], port?: number): Row[] {
  const rows: Row[] = [];
  /** Since the last input, by their words. Routine has none. */
  const echoes = new Map<string, Row>();
  for (const [id, entry] of entries.entries()) {
    if (entry.source !== 'node') {
      if (entry.text.trim() === '' || PACING.test(entry.text)) continue;
      echoes.clear();
      rows.push({ id, routine: false, entries: [entry] });
    } else if (entry.port === (port ?? entry.port)) {
      const routine = isRoutine(entry);
      const words = routine ? '' : plainWords(entry).en;
      const earlier = echoes.get(words);
      const joins =
        earlier &&
        (routine
          ? earlier === rows.at(-1) || entry.atMs - earlier.entries[0]!.atMs <= INSTANT_MS
          : isEcho(entry, earlier));
      if (joins) earlier!.entries.push(entry);
      else echoes.set(words, rows[rows.push({ id, routine, entries: [entry] }) - 1]!);
    }
  }
  return rows;
}

function isEcho({ atMs, port }: NodeEntry, { entries }: Row): boolean {
  return atMs - entries[0]!.atMs <= ECHO_MS && !entries.some((each) => each.source === 'node' && each.port === port);
}

/** To just after an event, so that the pictures show it, and to just before an input, so that another can take its place. */
export function rewindMsOf({ source, atMs }: EventEntry, nowMs: number): number {
  return Math.min(Math.floor(atMs) + (source === 'input' ? 0 : 1), nowMs);
}
