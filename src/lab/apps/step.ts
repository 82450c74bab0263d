import type { Bytes } from '../../resp/bytes.ts';
import type { Reply } from '../../resp/reply.ts';
import type { Query, QueryAnswer } from '../../sandbox/messages.ts';

interface Common {
  readonly instance: string;
  /** The learner's line, or 0. */
  readonly line: number;
  /** When it left the instance. */
  sentUs: number;
}

export interface RedisStep extends Common {
  readonly target: 'redis';
  readonly args: readonly Bytes[];
  reply?: Reply;
}

export interface DatabaseStep extends Common {
  readonly target: 'database';
  readonly query: Query;
  answer?: QueryAnswer;
}

/** One command or query of the learner's code. A client library's own housekeeping is not a step. */
export type Step = RedisStep | DatabaseStep;

export type Interruption = { readonly stallUs: number } | 'kill';

/** Sees each step just before and just after it is sent, and may interrupt the instance there. */
export type Tap = (step: Step, when: 'before' | 'after') => Interruption | undefined;
