import type { Process } from '../world/process.ts';
import type { SessionListener, SessionState } from './output.ts';

/** Where a client runs, and where its output goes. */
export interface Context {
  readonly process: Process;
  readonly listener: SessionListener;
  /** Output goes to a pipe, not to a screen: no reply is cut, and each carries its exact bytes. */
  readonly piped: boolean;
}

export interface JobContext extends Context {
  /** The job has ended by itself. */
  done(): void;
  /** It has begun to wait for a typed line. */
  asked(): void;
}

/** Something that holds the terminal until it ends, as a program started from a shell does. */
export interface Job {
  readonly state: SessionState;
  /** It takes many steps and ends by itself, so the clock should run for it. */
  readonly working: boolean;
  /** What it asks in the state `asking`. */
  readonly question?: Question | undefined;
  /** Ctrl+C. */
  stop(): void;
}

export interface Question {
  readonly prompt: string;
  answer(line: string): void;
}
