import * as v from 'valibot';
import { type RecordName, recordKey } from './current.ts';

const version = v.literal(1);
const Lessons = v.pipe(v.array(v.string()), v.readonly());

/** A learner's place in a room, with what the pages need while the server is away. */
const SeatSchema = v.object({
  version,
  kind: v.literal('room'),
  token: v.string(),
  /** Keeps this browser's backups apart from those of the learner's other devices. */
  device: v.string(),
  learner: v.string(),
  name: v.string(),
  rejoinCode: v.string(),
  joinedAtMs: v.number(),
  lessons: Lessons,
  solutionsHidden: v.boolean(),
  /** The number of the last call that the learner followed or turned down. */
  heardCall: v.number(),
  /** A rejoin code was entered, and not all of the work has arrived yet. */
  restoring: v.boolean(),
  ended: v.optional(v.picklist(['removed', 'deleted', 'wrong-token'])),
});

const SCHEMAS = {
  enrolment: v.variant('kind', [SeatSchema, v.object({ version, kind: v.literal('selection'), lessons: Lessons })]),
  token: v.object({ version, token: v.string() }),
  /** What the room holds of this browser's work: for each key, a mark's digest or a draft's exercise. */
  backups: v.object({ version, learner: v.string(), held: v.record(v.string(), v.string()) }),
  /** Who hand-in files are from. */
  sender: v.object({ version, id: v.string(), name: v.string() }),
} satisfies Record<RecordName, v.GenericSchema>;

export type Stored<N extends RecordName> = v.InferOutput<(typeof SCHEMAS)[N]>;
export type Seat = v.InferOutput<typeof SeatSchema>;

/** What the browser would not store lasts for the visit. */
const unsaved = new Map<string, unknown>();

export function readRecord<N extends RecordName>(course: string, name: N): Stored<N> | undefined {
  const key = recordKey(course, name);
  try {
    return v.parse(SCHEMAS[name], unsaved.has(key) ? unsaved.get(key) : JSON.parse(localStorage.getItem(key) ?? ''));
  } catch {
    return undefined;
  }
}

export function writeRecord<N extends RecordName>(course: string, name: N, record: Stored<N> | undefined): void {
  const key = recordKey(course, name);
  try {
    if (record === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(record));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, record);
  }
}
