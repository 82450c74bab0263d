import { signal } from '@preact/signals';
import type { Site } from '../../site.ts';
import type { Socket } from '../socket.ts';
import { fetchAgenda } from './prefetch.ts';

/** Each step is reported to the room, so there are few. */
const STEP_PERCENT = 5;

/** How much of the agenda would work without the server. */
export class Readiness {
  readonly percent = signal(0);
  /** The browser fetched the files, and did not keep them. */
  readonly uncached = signal(false);
  socket: Socket | undefined;
  private readonly site: Site;
  private fetchedFor: string | undefined;
  private fetching = false;

  constructor(site: Site) {
    this.site = site;
  }

  /** Does nothing if it is under way or done. After a failure, it goes on from what is cached. */
  fetch(lessons: readonly string[]): void {
    const { site, socket, percent } = this;
    if (this.fetching || this.fetchedFor === lessons.join() || socket?.ended.aborted !== false) return;
    this.fetching = true;
    this.fetchedFor = undefined;
    percent.value = 0;
    fetchAgenda(site, lessons, socket, (share) => {
      percent.value = Math.min(Math.floor((share * 100) / STEP_PERCENT) * STEP_PERCENT, 100 - STEP_PERCENT);
    })
      .then((kept) => {
        this.fetchedFor = lessons.join();
        this.uncached.value = !kept;
        percent.value = kept ? 100 : 0;
      })
      .catch(() => {})
      .finally(() => {
        this.fetching = false;
      });
  }
}
