import * as v from 'valibot';
import type { Site } from '../../site.ts';
import { DraftSchema, MarkSchema } from '../../storage/records.ts';
import { digestOf } from '../ids.ts';
import { readRecord, type Seat, writeRecord } from '../records.ts';
import { RoomError, type Socket } from '../socket.ts';
import { exercisesIn } from '../syllabus.ts';

/** Even if every character is escaped, a batch fits in a message. */
const BATCH_CHARACTERS = 150_000;
const BATCH_RECORDS = 200;

type Asker = Pick<Socket, 'ask'>;

interface Change {
  readonly key: string;
  readonly value: string | null;
  /** What the `backups` record notes of it. */
  readonly note: string;
}

function heldFor({ course }: Site, { learner }: Seat): Record<string, string> {
  const record = readRecord(course.id, 'backups');
  return record?.learner === learner ? record.held : {};
}

function noteHeld(site: Site, seat: Seat, changes: readonly Change[]): void {
  const held = heldFor(site, seat);
  for (const { key, value, note } of changes) {
    if (value === null) delete held[key];
    else held[key] = note;
  }
  writeRecord(site.course.id, 'backups', { version: 1, learner: seat.learner, held });
}

/** The work in the agenda, and in other lessons since joining. The playground never leaves the browser. */
async function changesOf(site: Site, seat: Seat): Promise<Change[]> {
  const held = heldFor(site, seat);
  const { marks, drafts } = await site.progress.everything();
  const agenda = new Set(exercisesIn(site, seat.lessons));
  const shared = marks.filter(({ exercise, visitedAtMs }) => agenda.has(exercise) || visitedAtMs >= seat.joinedAtMs);
  const exercises = new Set([...agenda, ...shared.map(({ exercise }) => exercise)]);
  const own = drafts.filter(({ place }) => exercises.has(place));
  const present = [
    ...shared.map((record) => ({ key: `mark:${seat.device}:${record.exercise}`, note: digestOf(record), record })),
    ...own.map((record) => ({ key: `draft:${record.id}`, note: record.place, record })),
  ];
  const keys = new Set(present.map(({ key }) => key));
  const places = new Set(own.map(({ place }) => place));
  return [
    ...present
      .filter(({ key, note }) => held[key] !== note)
      .map(({ key, note, record }) => ({ key, note, value: JSON.stringify(record) })),
    // Only where a later draft stands in for it, so a browser that loses its data does not empty the backup too.
    ...Object.entries(held)
      .filter(([key, note]) => !keys.has(key) && places.has(note))
      .map(([key, note]) => ({ key, note, value: null })),
  ];
}

function batchesOf(changes: readonly Change[]): Change[][] {
  const batches: Change[][] = [];
  let characters = Number.POSITIVE_INFINITY;
  for (const change of changes) {
    const length = change.value?.length ?? 0;
    if (characters + length > BATCH_CHARACTERS || batches.at(-1)!.length >= BATCH_RECORDS) {
      batches.push([]);
      characters = 0;
    }
    batches.at(-1)!.push(change);
    characters += length;
  }
  return batches;
}

/** Sends what has changed, for the rejoin code to bring back. Says whether the room took all of it. */
export async function backUp(site: Site, seat: Seat, line: Asker): Promise<boolean> {
  let whole = true;
  for (const all of batchesOf(await changesOf(site, seat))) {
    // An earlier draft stays if the one that replaces it was turned down.
    const batch = all.filter(({ value }) => whole || value !== null);
    try {
      await line.ask({ type: 'backUp', records: batch.map(({ key, value }) => ({ key, value })) });
      noteHeld(site, seat, batch);
    } catch (error) {
      if (!(error instanceof RoomError) || error.passes) throw error;
      whole = false;
    }
  }
  return whole;
}

function parsed<S extends v.GenericSchema>(schema: S, text: string): v.InferOutput<S>[] {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  return result.success ? [result.output] : [];
}

/** Merges what the learner's other devices backed up with what is here. Nothing is overwritten. */
export async function restore(site: Site, seat: Seat, line: Asker): Promise<void> {
  for (let after = ''; ; ) {
    const page = await line.ask({ type: 'restore', after });
    if (page.length === 0) return;
    after = page.at(-1)!.key;
    const marks = page.flatMap(({ value }) => parsed(MarkSchema, value));
    const held = heldFor(site, seat);
    const fresh = [];
    for (const draft of page.flatMap(({ value }) => parsed(DraftSchema, value))) {
      const outgrown = `draft:${draft.id}` in held && (await site.progress.draftsAt(draft.place)).length > 0;
      if (!outgrown) fresh.push(draft);
    }
    await site.progress.merge({ marks, drafts: fresh });
    noteHeld(
      site,
      seat,
      fresh.map(({ id, place }) => ({ key: `draft:${id}`, value: '', note: place })),
    );
  }
}
