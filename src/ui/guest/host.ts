import { batch, signal } from '@preact/signals';
import {
  isToFrame,
  type Reply,
  type Request,
  type Show,
  STAMP,
  type ToFrame,
  type ToPage,
} from '../../protocol/embed.ts';
import { causeOf } from '../common/refusal.ts';
import { say } from '../preferences.ts';

/** What a frame shows: an example or an exercise. */
export interface Content {
  serve(request: Request): Promise<readonly Reply[]>;
  dispose(): void;
}

/** The page around the frame. A link, or a plain iframe, has none to talk to. */
export class Host {
  readonly show = signal<Show | undefined>(undefined);
  /** What the frames of this server have told each other, unchecked. */
  readonly shared = signal<ReadonlyMap<string, unknown>>(new Map());
  readonly scripted: boolean;
  private readonly claims: (() => void)[] = [];

  constructor(scripted: boolean) {
    this.scripted = scripted;
  }

  listen(serve: Content['serve']): void {
    addEventListener('message', ({ source, data }) => {
      if (source === parent && isToFrame(data)) this.receive(data, serve);
    });
    this.post({ type: 'ready' });
  }

  /** Any page may hold a sandbox, and hears only of what it asked for itself. */
  post(message: ToPage): void {
    if (this.scripted) parent.postMessage({ ...STAMP, ...message }, '*');
  }

  share(serial: number, key: string, value: unknown): void {
    this.keep(serial, key, value);
    this.post({ type: 'share', serial, key, value });
  }

  /** Resolves once no other frame runs this server, and all that they shared has arrived. */
  claim(): Promise<void> {
    if (!this.scripted) return Promise.resolve();
    this.post({ type: 'claim' });
    return new Promise((resolve) => this.claims.push(resolve));
  }

  private keep(serial: number, key: string, value: unknown): void {
    if (serial === this.show.peek()?.serial) this.shared.value = new Map(this.shared.peek()).set(key, value);
  }

  private receive(message: ToFrame, serve: Content['serve']): void {
    if (message.type === 'show') {
      batch(() => {
        if (message.serial !== this.show.peek()?.serial) this.shared.value = new Map();
        this.show.value = message;
      });
    } else if (message.type === 'share') this.keep(message.serial, message.key, message.value);
    else if (message.type === 'turn') this.claims.shift()?.();
    else {
      const { id } = message;
      serve(message).then(
        (replies) => this.post({ type: 'done', id, replies, failure: '' }),
        (error) => this.post({ type: 'done', id, replies: [], failure: say(causeOf(error)) }),
      );
    }
  }
}
