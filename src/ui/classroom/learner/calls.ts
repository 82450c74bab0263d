import { signal } from '@preact/signals';
import type { Place, RoomState } from '../../../protocol/workshop.ts';
import { lessonLink, route } from '../../route.ts';

const TYPING_MS = 5000;

interface Memory {
  /** The number of the last call that any tab dealt with. */
  read(): number;
  write(number: number): void;
}

/** Takes the learner where the instructor calls, unless that would drop something unsaved. Then it only asks. */
export class Calls {
  /** `from` is set once the page has been turned. */
  readonly latest = signal<{ readonly place: Place; readonly from?: string } | undefined>(undefined);
  private readonly memory: Memory;
  private call: RoomState['call'] = null;
  private typedAtMs = Number.NEGATIVE_INFINITY;
  /** Where a line was begun and not entered. Such a line is the only typing that is not saved. */
  private unfinishedAt: string | undefined;

  constructor(memory: Memory, disposed: AbortSignal) {
    this.memory = memory;
    const options = { capture: true, signal: disposed };
    for (const type of ['keydown', 'paste', 'input']) addEventListener(type, (event) => this.note(event), options);
    document.addEventListener('visibilitychange', () => this.hear(this.call), options);
    addEventListener('hashchange', () => this.arrive(), options);
  }

  hear(call: RoomState['call']): void {
    this.call = call;
    if (call === null) this.latest.value = undefined;
    if (call === null || call.number <= this.memory.read() || document.hidden) return;
    this.memory.write(call.number);
    this.latest.value = isAt(call.place) ? undefined : { place: call.place };
    if (this.latest.peek() && !this.isBusy()) this.follow();
  }

  follow(): void {
    const { place } = this.latest.peek()!;
    const { page } = route.peek();
    this.latest.value = page === 'lesson' || page === 'playground' ? { place, from: location.hash } : undefined;
    location.hash = lessonLink(place.lesson, place.exercise);
  }

  dismiss(): void {
    this.latest.value = undefined;
  }

  private arrive(): void {
    const latest = this.latest.peek();
    this.unfinishedAt = undefined;
    if (latest && isAt(latest.place) === (latest.from === undefined)) this.dismiss();
  }

  private note(event: Event): void {
    if (!(event.target instanceof Element)) return;
    if (event.target.closest('main :is(input, textarea, .editor)')) this.typedAtMs = performance.now();
    if (!event.target.closest('.terminal-view')) return;
    this.unfinishedAt = event instanceof KeyboardEvent && event.key === 'Enter' ? undefined : location.hash;
  }

  private isBusy(): boolean {
    return (
      this.unfinishedAt === location.hash ||
      performance.now() - this.typedAtMs < TYPING_MS ||
      ['shared', 'teach', 'regrade', 'pick'].includes(route.peek().page) ||
      document.querySelector('dialog[open], main [aria-busy="true"], main [data-busy="true"]') !== null
    );
  }
}

function isAt({ lesson, exercise }: Place): boolean {
  const here = route.peek();
  return here.page === 'lesson' && here.lesson === lesson && (exercise ?? here.exercise) === here.exercise;
}
