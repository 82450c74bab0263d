import { EMPTY_LOG, ENGINE_VERSION, type Log } from '../../lab/scenario.ts';
import type { Topology } from '../../lab/topology.ts';
import { coalesced } from '../common/coalesced.ts';
import type { Progress } from './progress.ts';
import type { Draft, Origin } from './records.ts';

/** No exercise can have this id. */
const PLAYGROUND = ':playground';

/** The place says which topology a draft's inputs are for, so no reader can run them on another. */
export const playgroundPlace = (topology: Topology): string =>
  topology === 'standalone' ? PLAYGROUND : `${PLAYGROUND}:${topology}`;

export interface Place {
  /** An exercise's id, or a `playgroundPlace`. */
  readonly place: string;
  readonly lessonVersion: string;
  readonly origin?: Origin;
}

function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join('-');
}

/** The draft that this tab is working on. */
export class Work {
  draft: Draft;
  /** Its inputs were typed into another version of the engine or the lesson. */
  readonly outdated: boolean;
  private readonly progress: Progress;
  private readonly lessonVersion: string;
  private storedId: string | undefined;
  private readonly flush = coalesced(() => this.store());

  constructor(progress: Progress, { place, lessonVersion, origin }: Place, saved: Draft | undefined) {
    const versions = { engineVersion: ENGINE_VERSION, lessonVersion };
    const blank = { id: '', place, savedAtMs: 0, origin, log: EMPTY_LOG, answer: '', unfinished: false };
    this.progress = progress;
    this.lessonVersion = lessonVersion;
    this.draft = saved ? { ...saved, origin: saved.origin ?? origin } : { ...blank, ...versions };
    this.storedId = saved?.id;
    this.outdated =
      this.draft.log.inputs.length > 0 &&
      (this.draft.engineVersion !== ENGINE_VERSION || this.draft.lessonVersion !== lessonVersion);
  }

  /** Saves something that the learner did. */
  save(change: { log?: Log; answer?: string; unfinished?: boolean }): Promise<void> {
    const versions = { engineVersion: ENGINE_VERSION, lessonVersion: this.lessonVersion };
    const savedAtMs = Math.max(Date.now(), this.draft.savedAtMs + 1);
    this.draft = { ...this.draft, ...change, ...versions, id: newId(), savedAtMs };
    return this.flush();
  }

  /** Saves something that merely happened, and so must not make a second version when two tabs are open. */
  amend(change: { log?: Log; unfinished?: boolean }): Promise<void> {
    this.draft = { ...this.draft, ...change };
    return this.flush();
  }

  /** Stores the work as it is now as a version of its own. Returns the way to discard that. */
  keepCopy(): () => Promise<void> {
    const copy = { ...this.draft, id: newId() };
    void this.progress.replaceDraft(undefined, copy);
    return () => this.progress.replaceDraft(copy.id, undefined);
  }

  /** Makes the work in another variation, blank or as it was left, the latest. The first has no origin. Gives its id. */
  async turnTo(origin: Origin | undefined): Promise<string> {
    const { place } = this.draft;
    const saved = (await this.progress.draftsAt(place)).find((draft) => draft.origin?.seed === origin?.seed);
    const other = new Work(this.progress, { place, lessonVersion: this.lessonVersion, origin }, saved);
    await other.save({});
    return other.draft.id;
  }

  /** Whether another draft has nothing that this one lacks, or belongs to another variation of a drill. */
  covers({ log, answer, origin }: Draft): boolean {
    const own = this.draft;
    if (!own.place.startsWith(PLAYGROUND) && origin?.seed !== own.origin?.seed) return true;
    return (
      (answer === '' || answer === own.answer) && log.inputs.every(({ line }, at) => own.log.inputs[at]?.line === line)
    );
  }

  private async store(): Promise<void> {
    const { draft, storedId } = this;
    if (draft.id === '') return;
    this.storedId = draft.id;
    await (draft.id === storedId ? this.progress.amendDraft(draft) : this.progress.replaceDraft(storedId, draft));
  }
}
