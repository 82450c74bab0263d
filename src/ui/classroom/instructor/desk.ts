import { batch, computed, signal } from '@preact/signals';
import {
  type Learner,
  type Overview,
  PROTOCOL_VERSION,
  type Question,
  type RoomState,
} from '../../../protocol/workshop.ts';
import { t } from '../../preferences.ts';
import { Line } from '../line.ts';
import { cellsByLearner, type RowCells } from '../results/rows.ts';
import { keptInTab } from '../secret.ts';
import type { RoomEvent } from '../socket.ts';

const [projector, keepProjector] = keptInTab('projector');

/** The instructor's view of a room, kept up to date. */
export class Desk {
  readonly line: Line<{ type: 'teach'; version: typeof PROTOCOL_VERSION; secret: string }>;
  /** As of the last entry. The signals below have what has changed since. */
  readonly overview = signal<Overview | undefined>(undefined);
  readonly room = signal<RoomState | undefined>(undefined);
  readonly questions = signal<readonly Question[]>([]);
  readonly cells = signal<ReadonlyMap<string, RowCells>>(new Map());
  readonly projecting = computed(() => projector.value !== undefined);
  /** On the projector, names and notes never reach a view. */
  readonly learners = computed(() => {
    const learners = [...this.byId.value.values()];
    return this.projecting.value ? anonymous(learners) : learners;
  });
  private readonly byId = signal<ReadonlyMap<string, Learner>>(new Map());
  private serverAheadMs = 0;

  constructor(secret: string) {
    this.line = new Line(
      { type: 'teach', version: PROTOCOL_VERSION, secret },
      { entered: (overview) => this.enter(overview), event: (event) => this.hear(event) },
    );
    this.line.connect();
  }

  get serverNowMs(): number {
    return Date.now() + this.serverAheadMs;
  }

  project(on: boolean): void {
    keepProjector(on ? 'on' : undefined);
  }

  dispose(): void {
    this.line.dispose();
  }

  private enter(overview: Overview): void {
    this.serverAheadMs = overview.nowMs - Date.now();
    batch(() => {
      this.overview.value = overview;
      this.room.value = overview.room;
      this.questions.value = overview.questions;
      this.byId.value = new Map(overview.learners.map((learner) => [learner.id, learner]));
      this.cells.value = cellsByLearner(new Map(), overview.cells);
    });
  }

  private hear(event: RoomEvent): void {
    batch(() => {
      if (event.type === 'room') this.steer(event.room);
      if (event.type !== 'changes') return;
      const byId = new Map(this.byId.peek());
      const cells = cellsByLearner(this.cells.peek(), event.cells);
      for (const learner of event.learners) byId.set(learner.id, learner);
      for (const id of event.removed) for (const map of [byId, cells]) map.delete(id);
      this.byId.value = byId;
      this.cells.value = cells;
    });
  }

  private steer(room: RoomState): void {
    const { question } = room;
    const asked = this.questions.peek();
    this.room.value = room;
    if (question && !asked.some(({ id }) => id === question.id)) this.questions.value = [...asked, question];
  }
}

/** Numbered by their random ids, since the order of names or of joining would give people away. */
function anonymous(learners: readonly Learner[]): Learner[] {
  return learners
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((learner, at) => ({
      ...learner,
      name: t(`Learner ${at + 1}`, `학습자 ${at + 1}`),
      stuck: learner.stuck && { ...learner.stuck, note: '' },
    }));
}

export const isReady = ({ readyPercent }: Learner): boolean => readyPercent === 100;
