import type { Cell } from '../protocol/grid.ts';
import type { Learner } from '../protocol/workshop.ts';
import { Rate } from './limits.ts';
import type { Line } from './line.ts';

const UPDATE_DELAY_MS = 100;

/** The instructor's connections. They get what has changed, gathered for a moment. */
export class Dashboards {
  readonly lines = new Set<Line>();
  readonly rate = new Rate();
  private readonly learners = new Map<string, Learner>();
  private readonly cells = new Map<string, Cell>();
  private timer: NodeJS.Timeout | undefined;

  noteLearner(learner: Learner): void {
    this.learners.set(learner.id, learner);
    this.flushSoon();
  }

  noteCell(cell: Cell): void {
    this.cells.set(`${cell.learner} ${cell.exercise}`, cell);
    this.flushSoon();
  }

  noteRemoval(learner: string): void {
    this.flush();
    for (const line of this.lines) line.send({ type: 'changes', learners: [], cells: [], removed: [learner] });
  }

  flush(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const changes = { learners: [...this.learners.values()], cells: [...this.cells.values()], removed: [] };
    this.learners.clear();
    this.cells.clear();
    for (const line of this.lines) line.send({ type: 'changes', ...changes });
  }

  private flushSoon(): void {
    this.timer ??= setTimeout(() => this.flush(), UPDATE_DELAY_MS).unref();
  }
}
