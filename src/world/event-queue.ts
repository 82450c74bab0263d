export interface ScheduledEvent {
  readonly atUs: number;
  readonly run: () => void;
  /** Breaks ties, so that events of one instant run in the order they were scheduled. */
  readonly order: number;
  /** The place in the heap, or -1 once run or cancelled. */
  position: number;
}

/** A binary heap of events, earliest first. */
export class EventQueue {
  private readonly heap: ScheduledEvent[] = [];
  private nextOrder = 0;

  get first(): ScheduledEvent | undefined {
    return this.heap[0];
  }

  add(atUs: number, run: () => void): ScheduledEvent {
    const event: ScheduledEvent = { atUs, run, order: this.nextOrder++, position: this.heap.length };
    this.heap.push(event);
    this.settle(event, event.position);
    return event;
  }

  remove(event: ScheduledEvent): void {
    if (event.position < 0) return;
    const last = this.heap.pop()!;
    if (last !== event) this.settle(last, event.position);
    event.position = -1;
  }

  private settle(event: ScheduledEvent, start: number): void {
    const { heap } = this;
    let position = start;
    while (position > 0 && before(event, heap[(position - 1) >> 1]!))
      position = this.fill(position, (position - 1) >> 1);
    for (let child = position * 2 + 1; child < heap.length; child = position * 2 + 1) {
      if (child + 1 < heap.length && before(heap[child + 1]!, heap[child]!)) child++;
      if (!before(heap[child]!, event)) break;
      position = this.fill(position, child);
    }
    heap[position] = event;
    event.position = position;
  }

  /** Moves the event at `from` into the hole, and gives the new hole. */
  private fill(hole: number, from: number): number {
    const moved = this.heap[from]!;
    this.heap[hole] = moved;
    moved.position = hole;
    return from;
  }
}

function before(a: ScheduledEvent, b: ScheduledEvent): boolean {
  return a.atUs < b.atUs || (a.atUs === b.atUs && a.order < b.order);
}
