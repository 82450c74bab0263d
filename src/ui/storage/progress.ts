import { signal } from '@preact/signals';
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import * as v from 'valibot';
import { type Draft, DraftSchema, type Mark, MarkSchema, mergeMarks, type Records } from './records.ts';

const DATABASE_VERSION = 1;

interface Stores extends DBSchema {
  marks: { key: string; value: Mark };
  drafts: { key: string; value: Draft; indexes: { place: string } };
}

type Transaction = IDBPTransaction<Stores, ['marks', 'drafts'], 'readwrite'>;

/** One course's passes and unfinished work. What the browser will not store is kept for as long as the page is open. */
export class Progress {
  readonly marks = signal<ReadonlyMap<string, Mark>>(new Map());
  readonly problem = signal<'refused' | 'full' | undefined>(undefined);
  /** Changes with every write of this page, whether or not the browser stored it. */
  revision = 0;
  private otherTabs: BroadcastChannel | undefined;
  private database: IDBPDatabase<Stores> | undefined;
  private readonly unsavedMarks = new Map<string, Mark>();
  private readonly unsavedDrafts = new Map<string, Draft>();

  private constructor() {}

  /** Starts empty, and touches no storage. */
  static forThisVisit(): Progress {
    return new Progress();
  }

  static async open(courseId: string): Promise<Progress> {
    const name = `keydojo:${courseId}`;
    const progress = new Progress();
    progress.otherTabs = new BroadcastChannel(name);
    progress.otherTabs.onmessage = () => progress.readMarks();
    try {
      progress.database = await openDB<Stores>(name, DATABASE_VERSION, {
        upgrade(database) {
          database.createObjectStore('marks', { keyPath: 'exercise' });
          database.createObjectStore('drafts', { keyPath: 'id' }).createIndex('place', 'place');
        },
        blocking: () => progress.database?.close(),
      });
    } catch (error) {
      progress.noteFailure(error);
    }
    await progress.readMarks();
    return progress;
  }

  hasPassed(exercise: string): boolean {
    return this.marks.value.get(exercise)?.pass !== undefined;
  }

  /** Notes a visit to an exercise, and whatever was gained there. */
  mark(exercise: string, gain: Partial<Mark> = {}): Promise<void> {
    const mark = { exercise, visitedAtMs: Date.now(), hintsShown: 0, solutionViewed: false, ...gain };
    return this.merge({ marks: [mark], drafts: [] });
  }

  /** Newest first. There are several when tabs, or imports, took the same work different ways. */
  async draftsAt(place: string): Promise<Draft[]> {
    const stored = await this.read((database) => database.getAllFromIndex('drafts', 'place', place), DraftSchema);
    const unsaved = [...this.unsavedDrafts.values()].filter((draft) => draft.place === place);
    return [...unsaved, ...stored].sort((a, b) => b.savedAtMs - a.savedAtMs);
  }

  /** Removes only the state that this one grew from, so what another tab has saved meanwhile stays. */
  async replaceDraft(earlierId: string | undefined, draft: Draft | undefined): Promise<void> {
    if (earlierId !== undefined) this.unsavedDrafts.delete(earlierId);
    const saved = await this.write(async (transaction) => {
      const store = transaction.objectStore('drafts');
      await Promise.all([draft && store.put(draft), earlierId !== undefined && store.delete(earlierId)]);
    });
    if (!saved && draft) this.unsavedDrafts.set(draft.id, draft);
    if (saved && this.unsavedDrafts.size + this.unsavedMarks.size === 0) this.problem.value = undefined;
  }

  /** For changes that are no new work, such as the clock. A draft that has been replaced is not brought back. */
  async amendDraft(draft: Draft): Promise<void> {
    if (this.unsavedDrafts.has(draft.id)) this.unsavedDrafts.set(draft.id, draft);
    await this.write(async (transaction) => {
      const store = transaction.objectStore('drafts');
      if (await store.count(draft.id)) await store.put(draft);
    });
  }

  async everything(): Promise<Records> {
    await this.readMarks();
    const stored = await this.read((database) => database.getAll('drafts'), DraftSchema);
    return { marks: [...this.marks.value.values()], drafts: [...stored, ...this.unsavedDrafts.values()] };
  }

  /** Adds to what is there. Marks that could not be saved earlier get another try. */
  async merge({ marks, drafts }: Records): Promise<void> {
    const due = [...this.unsavedMarks.values(), ...marks];
    const saved = await this.write(async (transaction) => {
      const markStore = transaction.objectStore('marks');
      const draftStore = transaction.objectStore('drafts');
      for (const mark of due) {
        const stored = await markStore.get(mark.exercise);
        await markStore.put(mergeMarks(v.is(MarkSchema, stored) ? stored : undefined, mark));
      }
      for (const draft of drafts) if (!(await draftStore.count(draft.id))) await draftStore.put(draft);
    });
    if (saved) {
      for (const mark of due)
        if (this.unsavedMarks.get(mark.exercise) === mark) this.unsavedMarks.delete(mark.exercise);
    } else {
      addMarks(this.unsavedMarks, marks);
      for (const draft of drafts) this.unsavedDrafts.set(draft.id, draft);
    }
    await this.publishMarks();
  }

  /** Whether nothing is left. */
  async erase(): Promise<boolean> {
    this.unsavedMarks.clear();
    this.unsavedDrafts.clear();
    const erased = await this.write(async (transaction) => {
      await Promise.all([transaction.objectStore('marks').clear(), transaction.objectStore('drafts').clear()]);
    });
    await this.publishMarks();
    return erased || this.database === undefined;
  }

  private async publishMarks(): Promise<void> {
    this.otherTabs?.postMessage('marks');
    await this.readMarks();
  }

  private async readMarks(): Promise<void> {
    const stored = await this.read((database) => database.getAll('marks'), MarkSchema);
    this.marks.value = addMarks(new Map(this.unsavedMarks), stored);
  }

  /** A record that this version cannot understand is passed over, and left as it is. */
  private async read<T>(get: (database: IDBPDatabase<Stores>) => Promise<T[]>, schema: v.GenericSchema): Promise<T[]> {
    try {
      return this.database ? (await get(this.database)).filter((record) => v.is(schema, record)) : [];
    } catch (error) {
      this.noteFailure(error);
      return [];
    }
  }

  /** All or nothing. Says whether it was stored. */
  private async write(change: (transaction: Transaction) => Promise<void>): Promise<boolean> {
    this.revision++;
    if (this.database === undefined) return false;
    try {
      const transaction: Transaction = this.database.transaction(['marks', 'drafts'], 'readwrite');
      const changing = change(transaction).catch((error) => {
        if (transaction.error === null) transaction.abort();
        throw error;
      });
      const outcomes = await Promise.allSettled([changing, transaction.done]);
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw transaction.error ?? outcome.reason;
      return true;
    } catch (error) {
      this.noteFailure(error);
      return false;
    }
  }

  private noteFailure(error: unknown): void {
    this.problem.value = error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'refused';
  }
}

function addMarks(known: Map<string, Mark>, marks: readonly Mark[]): Map<string, Mark> {
  for (const mark of marks) known.set(mark.exercise, mergeMarks(known.get(mark.exercise), mark));
  return known;
}
