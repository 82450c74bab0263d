import { computed, signal } from '@preact/signals';
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { LearnerRequest } from '../../protocol/workshop.ts';
import type { Reason } from '../../protocol/workshop-refusals.ts';
import { journalName } from './current.ts';

const DATABASE_VERSION = 1;

export type Note = Extract<LearnerRequest, { type: 'handIn' | 'flag' | 'viewSolution' | 'answer' }>;

export interface Entry {
  readonly owner: string;
  readonly id: string;
  readonly atMs: number;
  readonly note: Note;
  /** Otherwise, why the room will never take it. */
  readonly state: 'waiting' | 'sent' | 'too-large' | Reason;
}

interface Stores extends DBSchema {
  entries: { key: [owner: string, id: string]; value: Entry };
}

/**
 * All that a learner has for the instructor, sent or not, shared among the tabs. Without a database it lasts for the
 * visit. Any tab may send an entry, even twice: the room counts it once.
 */
export class Journal {
  private readonly byId = signal<ReadonlyMap<string, Entry>>(new Map());
  /** Oldest first. */
  readonly entries = computed(() => [...this.byId.value.values()].sort((a, b) => a.atMs - b.atMs));
  readonly waiting = computed(() => this.entries.value.filter(({ state }) => state === 'waiting'));
  private readonly owner: string;
  private otherTabs: BroadcastChannel | undefined;
  private database: IDBPDatabase<Stores> | undefined;

  private constructor(owner: string) {
    this.owner = owner;
  }

  static async open(course: string, owner: string): Promise<Journal> {
    const journal = new Journal(owner);
    journal.otherTabs = new BroadcastChannel(`${journalName(course)}:${owner}`);
    journal.otherTabs.onmessage = ({ data }: MessageEvent<Entry>) => journal.learn([data]);
    try {
      journal.database = await openDB<Stores>(journalName(course), DATABASE_VERSION, {
        upgrade: (database) => void database.createObjectStore('entries', { keyPath: ['owner', 'id'] }),
        blocking: () => journal.database?.close(),
      });
      journal.learn(await journal.database.getAll('entries', journal.range));
    } catch {}
    return journal;
  }

  /** An id that is already here adds nothing. */
  async add(id: string, note: Note): Promise<void> {
    if (this.byId.peek().has(id)) return;
    const atMs = Math.max(Date.now(), (this.entries.peek().at(-1)?.atMs ?? 0) + 1);
    await this.put({ owner: this.owner, id, atMs, note, state: 'waiting' });
  }

  settle(entry: Entry, state: Entry['state']): Promise<void> {
    return this.put({ ...entry, state });
  }

  async clear(): Promise<void> {
    this.byId.value = new Map();
    try {
      await this.database?.delete('entries', this.range);
    } catch {}
  }

  close(): void {
    this.otherTabs?.close();
    this.otherTabs = undefined;
    this.database?.close();
  }

  private get range(): IDBKeyRange {
    return IDBKeyRange.bound([this.owner], [this.owner, []]);
  }

  private async put(entry: Entry): Promise<void> {
    this.learn([entry]);
    this.otherTabs?.postMessage(entry);
    try {
      await this.database?.put('entries', entry);
    } catch {}
  }

  /** News may come out of order, but nothing goes back to waiting. */
  private learn(entries: readonly Entry[]): void {
    const byId = new Map(this.byId.peek());
    for (const entry of entries) if (entry.state !== 'waiting' || !byId.has(entry.id)) byId.set(entry.id, entry);
    this.byId.value = byId;
  }
}
