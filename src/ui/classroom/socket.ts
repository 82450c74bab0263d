import type { Localized } from '../../catalog/localized.ts';
import {
  MAX_MESSAGE_BYTES,
  type Request,
  type Result,
  ROOM_PATH,
  type ServerMessage,
} from '../../protocol/workshop.ts';
import { REFUSALS, type Reason } from '../../protocol/workshop-refusals.ts';
import { Refusal } from '../common/refusal.ts';

const TICK_MS = 5000;
const MAX_SILENT_TICKS = 5;

export type Trouble = Reason | 'away' | 'too-large';
export type RoomEvent = Exclude<ServerMessage, { type: 'reply' | 'refused' }>;

export const TROUBLES: Readonly<Record<Trouble, Localized>> = {
  ...REFUSALS,
  away: {
    en: 'The room’s server cannot be reached. Check the Wi-Fi and the address.',
    ko: '방 서버에 연결할 수 없습니다. Wi-Fi와 주소를 확인하세요.',
  },
  'too-large': { en: 'It is larger than the 1 MB that a room takes.', ko: '방에 보낼 수 있는 크기인 1 MB를 넘습니다.' },
};

export class RoomError extends Refusal {
  readonly trouble: Trouble;

  constructor(trouble: Trouble) {
    super(TROUBLES[trouble].en, TROUBLES[trouble].ko);
    this.trouble = trouble;
  }

  /** The same request can succeed later. */
  get passes(): boolean {
    return this.trouble === 'away' || 'retry' in TROUBLES[this.trouble];
  }
}

/** One connection to the room. Every request settles, even when the Wi-Fi goes without closing anything. */
export class Socket {
  /** Aborts when the connection ends, with a `RoomError` as its reason. */
  readonly ended: AbortSignal;
  private readonly ending = new AbortController();
  private readonly socket = new WebSocket(new URL(ROOM_PATH, location.href).href.replace(/^http/, 'ws'));
  private readonly opened = new Promise((resolve) => this.socket.addEventListener('open', resolve));
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: RoomError): void }>();
  // Counts ticks and not time, since a hidden tab's timers are slowed.
  private readonly watchdog = setInterval(() => this.checkPulse(), TICK_MS);
  private silentTicks = 0;
  private unsentBytes = 0;
  private lastId = 0;

  constructor(onEvent: (event: RoomEvent) => void = () => {}) {
    this.ended = this.ending.signal;
    this.socket.onclose = () => this.close();
    this.socket.onmessage = ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      this.silentTicks = 0;
      if (message.type === 'reply' || message.type === 'refused') this.settle(message);
      else onEvent(message);
    };
  }

  ask<R extends Request>(request: R): Promise<Result<R['type']>> {
    const id = ++this.lastId;
    const text = JSON.stringify({ id, ...request });
    return new Promise((resolve, reject) => {
      this.ended.throwIfAborted();
      if (new Blob([text]).size > MAX_MESSAGE_BYTES) throw new RoomError('too-large');
      this.waiting.set(id, { resolve, reject });
      void this.opened.then(() => this.socket.send(text));
    });
  }

  close(trouble: Trouble = 'away'): void {
    if (this.ended.aborted) return;
    clearInterval(this.watchdog);
    this.socket.onmessage = null;
    this.socket.close();
    const error = new RoomError(trouble);
    // What was under way was not answered, whatever ended the connection.
    for (const { reject } of this.waiting.values()) reject(this.lastId === 1 ? error : new RoomError('away'));
    this.ending.abort(error);
  }

  private settle(message: Extract<ServerMessage, { type: 'reply' | 'refused' }>): void {
    const asked = this.waiting.get(message.id ?? 0);
    this.waiting.delete(message.id ?? 0);
    if (message.type === 'reply') asked?.resolve(message.result as never);
    else if (asked) asked.reject(new RoomError(message.reason));
    else this.close(message.reason);
  }

  private checkPulse(): void {
    const { bufferedAmount } = this.socket;
    // A long message on a slow line is a sign of life for as long as it keeps leaving.
    this.silentTicks = bufferedAmount < this.unsentBytes ? 0 : this.silentTicks + 1;
    this.unsentBytes = bufferedAmount;
    if (this.silentTicks >= MAX_SILENT_TICKS) this.close();
    else if (this.silentTicks >= 2 && this.waiting.size === 0) this.ask({ type: 'ping' }).catch(() => {});
  }
}
