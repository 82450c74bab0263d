import { batch, signal } from '@preact/signals';
import type { EntryRequest, Request, Result } from '../../protocol/workshop.ts';
import { RoomError, type RoomEvent, Socket, type Trouble } from './socket.ts';

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;

interface Listener<E extends EntryRequest> {
  entered(result: Result<E['type']>, socket: Socket): void;
  event(event: RoomEvent): void;
  /** The room turned this page away for good. */
  dismissed?(trouble: Trouble): void;
}

/** Stays in a room: after any break it connects and enters again. */
export class Line<E extends EntryRequest> {
  /** Otherwise, why it is not connected. It keeps trying only while the server is `away`. */
  readonly state = signal<'connecting' | 'connected' | Trouble>('connecting');
  private readonly entry: E;
  private readonly listener: Listener<E>;
  private socket: Socket | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private retryMs = FIRST_RETRY_MS;

  constructor(entry: E, listener: Listener<E>) {
    this.entry = entry;
    this.listener = listener;
  }

  connect(): void {
    const socket = new Socket((event) => this.listener.event(event));
    this.socket = socket;
    socket.ended.addEventListener('abort', () => socket === this.socket && this.lose(socket.ended.reason));
    socket.ask(this.entry).then(
      (result) => {
        this.retryMs = FIRST_RETRY_MS;
        batch(() => {
          this.state.value = 'connected';
          this.listener.entered(result, socket);
        });
      },
      ({ trouble }: RoomError) => socket.close(trouble),
    );
  }

  ask<R extends Request>(request: R): Promise<Result<R['type']>> {
    return this.socket && this.state.peek() === 'connected'
      ? this.socket.ask(request)
      : Promise.reject(new RoomError('away'));
  }

  dispose(): void {
    const { socket } = this;
    this.socket = undefined;
    clearTimeout(this.retry);
    socket?.close();
  }

  private lose({ passes, trouble }: RoomError): void {
    this.socket = undefined;
    this.state.value = passes ? 'away' : trouble;
    if (!passes) {
      this.listener.dismissed?.(trouble);
      return;
    }
    // At random, so that a whole room does not knock at the same moment.
    this.retry = setTimeout(() => this.connect(), this.retryMs * (0.5 + Math.random() / 2));
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }
}
