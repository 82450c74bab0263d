import type { Connection } from './connection.ts';
import { NEVER } from './periods.ts';

/** The connections to one process, and how it answers `PING`. Another Sentinel has one, however many masters it shares. */
export class Contact {
  commands: Connection | undefined;
  hellos: Connection | undefined;
  /** How many watched nodes stand for this process. */
  users = 0;
  dialledMs = NEVER;
  pingedMs = NEVER;
  /** The oldest `PING` that has had no good answer. A new contact owes one, so that silence from the start counts. */
  owedSinceMs: number | undefined;
  answeredMs: number;
  answeredWellMs: number;
  readonly listensForHellos: boolean;

  constructor(nowMs: number, listensForHellos: boolean) {
    this.owedSinceMs = nowMs;
    this.answeredMs = nowMs;
    this.answeredWellMs = nowMs;
    this.listensForHellos = listensForHellos;
  }

  get connected(): boolean {
    return this.commands?.open === true && (!this.listensForHellos || this.hellos?.open === true);
  }

  get pendingCount(): number {
    return this.commands?.pendingCount ?? 0;
  }

  silenceMs(nowMs: number): number {
    if (this.owedSinceMs !== undefined) return nowMs - this.owedSinceMs;
    return this.connected ? 0 : nowMs - this.answeredWellMs;
  }

  hangUp(): void {
    this.commands?.close();
    this.hellos?.close();
  }
}
