import { batch, computed, effect, type Signal, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { type Cell, hasPassed } from '../../../protocol/grid.ts';
import type { Work } from '../../../protocol/hand-in.ts';
import { type Learner, PROTOCOL_VERSION, type RoomState, type Welcome } from '../../../protocol/workshop.ts';
import { coalesced } from '../../common/coalesced.ts';
import { download } from '../../common/download.ts';
import type { Site } from '../../site.ts';
import { type Classroom, inView } from '../current.ts';
import { HandIns } from '../hand-ins.ts';
import { randomId } from '../ids.ts';
import type { Journal, Note } from '../journal.ts';
import { Line } from '../line.ts';
import { readRecord, type Seat, writeRecord } from '../records.ts';
import { RoomError, type RoomEvent, type Socket, type Trouble } from '../socket.ts';
import { exercisesIn, placeOf } from '../syllabus.ts';
import { backUp, restore } from './backup.ts';
import { Calls } from './calls.ts';
import { Readiness } from './readiness.ts';
import { RoomBar } from './room-bar.tsx';
import { RoomPage } from './room-page.tsx';

const CHORES_EVERY_MS = 2000;

/** Whatever failed is tried again with the next chores, or the next connection. */
const later = (): void => {};

/** A learner's side of a room. It works from the seat and the journal alone while the server is away. */
export class Room implements Classroom {
  readonly id: string;
  readonly hasServer = true;
  readonly seat: Signal<Seat>;
  readonly lessons = computed(() => this.seat.value.lessons);
  readonly solutionsHidden = computed(() => this.seat.value.solutionsHidden && !this.seat.value.ended);
  /** As last heard, like `you` and `cells`. */
  readonly state = signal<RoomState | undefined>(undefined);
  readonly you = signal<Learner | undefined>(undefined);
  readonly cells = signal<ReadonlyMap<string, Cell>>(new Map());
  readonly courseChanged = signal(false);
  readonly backup = signal<'due' | 'whole' | 'partial'>('due');
  readonly journal: Journal;
  readonly line: Line<{ type: 'resume'; version: typeof PROTOCOL_VERSION; token: string }>;
  readonly calls: Calls;
  readonly readiness: Readiness;
  private readonly site: Site;
  private readonly handIns: HandIns;
  private readonly unenrol: () => Promise<void>;
  private readonly disposed = new AbortController();
  private readonly flush = coalesced(() => this.sendWaiting().catch(later));
  private readonly keepSafe = coalesced(() => this.exchangeWork().catch(later));
  private backedUpRevision: number | undefined;

  constructor(site: Site, seat: Seat, journal: Journal, unenrol: () => Promise<void>) {
    this.id = seat.learner;
    this.site = site;
    this.seat = signal(seat);
    this.journal = journal;
    this.unenrol = unenrol;
    this.handIns = new HandIns(journal, site.progress);
    this.readiness = new Readiness(site);
    this.calls = new Calls(
      { read: () => this.storedSeat()?.heardCall ?? 0, write: (heardCall) => this.update({ heardCall }) },
      this.disposed.signal,
    );
    this.line = new Line(
      { type: 'resume', version: PROTOCOL_VERSION, token: seat.token },
      {
        entered: (welcome, socket) => this.enter(welcome, socket),
        event: (event) => this.hear(event),
        dismissed: (trouble) => this.end(trouble),
      },
    );
    if (!seat.ended) this.start();
  }

  get unsentAttempts(): number {
    return this.journal.waiting.value.filter(({ note }) => note.type === 'handIn').length;
  }

  page(): JSX.Element {
    return <RoomPage room={this} />;
  }

  bar(): JSX.Element {
    return <RoomBar room={this} />;
  }

  noteAttempt(exercise: string, work: Work, passed: boolean): void {
    if (this.seat.peek().ended || hasPassed(this.cells.peek().get(exercise))) return;
    if (this.handIns.claimsPass(exercise) && !this.isDisputed(exercise)) return;
    void this.handIns.add(exercise, work, passed).then(this.flush);
  }

  noteSolutionViewed(exercise: string): void {
    this.post({ type: 'viewSolution', exercise });
  }

  post(note: Note): void {
    if (!this.seat.peek().ended) void this.journal.add(randomId(), note).then(this.flush);
  }

  /** The latest note of that type that the room has yet to get. */
  unsent<T extends Note['type']>(type: T): Extract<Note, { type: T }> | undefined {
    const notes = this.journal.waiting.value.map(({ note }) => note);
    return notes.findLast((note): note is Extract<Note, { type: T }> => note.type === type);
  }

  /** This page gave a pass, the server has graded all it was given, and it found none. */
  isDisputed(exercise: string): boolean {
    const cell = this.cells.value.get(exercise);
    if (cell === undefined || hasPassed(cell) || cell.waiting > 0) return false;
    const allGraded = cell.attempts >= this.handIns.of(exercise).length;
    return cell.status === 'disputed' || (allGraded && this.handIns.claimsPass(exercise));
  }

  /** For a server that never comes back. */
  async downloadHandIn(): Promise<void> {
    const { site, handIns } = this;
    const { learner: id, name, lessons } = this.seat.peek();
    await handIns.addPasses(exercisesIn(site, lessons));
    const all = site.lessons.flatMap(({ exercises }) => exercises);
    download(`${name}-hand-in.json`, 'application/json', handIns.fileFor(site.course.id, { id, name }, all));
  }

  restoreWork(): void {
    this.update({ restoring: true });
    void this.keepSafe();
  }

  async leave(): Promise<void> {
    await Promise.race([this.keepSafe(), new Promise((resolve) => setTimeout(resolve, CHORES_EVERY_MS))]);
    this.line.dispose();
    await this.journal.clear();
    writeRecord(this.site.course.id, 'backups', undefined);
    await this.unenrol();
  }

  dispose(): void {
    this.disposed.abort();
    this.line.dispose();
    this.journal.close();
  }

  private start(): void {
    const { signal: disposed } = this.disposed;
    const chores = setInterval(() => this.doChores(), CHORES_EVERY_MS);
    const stopPresence = effect(() => {
      const exercise = inView.value?.exercise;
      const place = exercise === undefined ? null : placeOf(this.site, exercise);
      const { percent, uncached } = this.readiness;
      const presence = { type: 'presence', place, readyPercent: uncached.value ? null : percent.value } as const;
      if (this.line.state.value === 'connected') void this.line.ask(presence).catch(later);
    });
    disposed.addEventListener('abort', () => {
      clearInterval(chores);
      stopPresence();
    });
    // Without a service worker, a reload asks the server for the page, and shows an error if it is away.
    const guardReload = (event: Event): void => {
      if (this.line.state.peek() === 'away' && !navigator.serviceWorker?.controller) event.preventDefault();
    };
    addEventListener('beforeunload', guardReload, { signal: disposed });
    this.line.connect();
  }

  private enter({ room, you, cells, courseVersion }: Welcome, socket: Socket): void {
    batch(() => {
      this.courseChanged.value = courseVersion !== this.site.course.version;
      this.cells.value = new Map(cells.map((cell) => [cell.exercise, cell]));
      this.hear({ type: 'you', you });
      this.hear({ type: 'room', room });
    });
    this.readiness.socket = socket;
    this.doChores();
  }

  private hear(event: RoomEvent): void {
    if (event.type === 'cell') this.cells.value = new Map(this.cells.peek()).set(event.cell.exercise, event.cell);
    if (event.type === 'you') {
      this.you.value = event.you;
      this.update({ name: event.you.name });
    }
    if (event.type !== 'room') return;
    const { lessons, solutionsHidden, call } = event.room;
    this.state.value = event.room;
    this.update({ lessons, solutionsHidden });
    this.backedUpRevision = undefined;
    this.readiness.fetch(lessons);
    this.calls.hear(call);
  }

  private end(trouble: Trouble): void {
    if (trouble === 'removed' || trouble === 'deleted' || trouble === 'wrong-token') this.update({ ended: trouble });
  }

  private doChores(): void {
    if (this.line.state.peek() !== 'connected') return;
    void this.flush();
    void this.keepSafe();
    this.readiness.fetch(this.lessons.peek());
  }

  /** One at a time and in order. An entry stays waiting until the room has answered it. */
  private async sendWaiting(): Promise<void> {
    for (let [entry] = this.journal.waiting.peek(); entry; [entry] = this.journal.waiting.peek()) {
      try {
        await this.line.ask(entry.note);
        await this.journal.settle(entry, 'sent');
      } catch (error) {
        if (!(error instanceof RoomError) || error.passes || error.trouble === 'away') throw error;
        await this.journal.settle(entry, error.trouble);
      }
    }
  }

  private async exchangeWork(): Promise<void> {
    const { site, line } = this;
    if (this.seat.peek().restoring) {
      await restore(site, this.seat.peek(), line);
      this.update({ restoring: false });
    }
    const { revision } = site.progress;
    if (revision === this.backedUpRevision) return;
    const open = exercisesIn(site, this.lessons.peek()).filter((exercise) => {
      const cell = this.cells.peek().get(exercise);
      return !hasPassed(cell) && cell?.status !== 'disputed';
    });
    await this.handIns.addPasses(open);
    await this.flush();
    this.backup.value = (await backUp(site, this.seat.peek(), line)) ? 'whole' : 'partial';
    this.backedUpRevision = revision;
  }

  private storedSeat(): Seat | undefined {
    const stored = readRecord(this.site.course.id, 'enrolment');
    return stored?.kind === 'room' && stored.learner === this.id ? stored : undefined;
  }

  /** Never brings back a seat that another tab has left. */
  private update(change: Partial<Seat>): void {
    const stored = this.storedSeat();
    this.seat.value = { ...(stored ?? this.seat.peek()), ...change };
    if (stored) writeRecord(this.site.course.id, 'enrolment', this.seat.peek());
  }
}
