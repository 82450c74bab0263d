import type { WebSocket } from 'ws';
import type { ServerMessage } from '../protocol/workshop.ts';
import type { Reason } from '../protocol/workshop-refusals.ts';
import type { Database } from './database.ts';
import { LIMITS } from './limits.ts';

const POLICY_VIOLATION = 1008;

/** The sending half of a connection. Nothing leaves before what it tells of is on disk. */
export class Line {
  maxUnreadBytes = LIMITS.unreadBytes.learner;
  isDismissed = false;
  private readonly socket: WebSocket;
  private readonly database: Pick<Database, 'whenDurable'>;

  constructor(socket: WebSocket, database: Pick<Database, 'whenDurable'>) {
    this.socket = socket;
    this.database = database;
  }

  /** Gives the length of what is sent. */
  send(message: ServerMessage): number {
    const text = JSON.stringify(message);
    this.database.whenDurable(() => {
      // A page that comes back is told everything afresh, so a slow reader loses nothing by this.
      if (this.socket.bufferedAmount > this.maxUnreadBytes) this.socket.terminate();
      else this.socket.send(text);
    });
    return text.length;
  }

  /** Says why, and closes. Requests that are still on their way are ignored. */
  dismiss(reason: Reason, id?: number, detail?: string): void {
    this.isDismissed = true;
    this.send({ type: 'refused', id, reason, detail });
    this.database.whenDurable(() => this.socket.close(POLICY_VIOLATION, reason));
  }
}

/** Makes room for a new line by dismissing the oldest, which is the likeliest to be dead. */
export function addLine(lines: Set<Line>, line: Line, max: number, reason: Reason): void {
  lines.add(line);
  for (const oldest of [...lines].slice(0, -max)) {
    lines.delete(oldest);
    oldest.dismiss(reason);
  }
}
