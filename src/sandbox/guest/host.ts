import { lineInStack, type Thrown, type ToHost } from '../messages.ts';

// Taken before the learner's code can replace it.
const { stringify } = JSON;

let outbox = '';

export const state = { unixMs: 0, startedMs: 0, traced: false };

export function tell(message: ToHost): void {
  outbox += `${outbox && ','}${stringify(message)}`;
}

export function takeOutbox(): string {
  const messages = `[${outbox}]`;
  outbox = '';
  return messages;
}

/** The learner's line that is running now, or 0. A stack trace is costly, so only a traced run takes one. */
export function currentLine(): number {
  return state.traced ? (lineInStack(new Error().stack) ?? 0) : 0;
}

export function thrown(error: unknown): Thrown {
  const { stack, line } = Object(error);
  return { text: String(error).slice(0, 1000), line: lineInStack(stack) ?? (Number(line) || undefined) };
}

/** Runs a callback that has no caller to throw to. */
export function guarded(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    tell(['crashed', thrown(error)]);
  }
}
