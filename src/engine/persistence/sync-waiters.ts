import { errorReply, type Reply } from '../../resp/reply.ts';
import type { Wait } from '../blocking.ts';
import type { Call } from '../call.ts';
import type { Client } from '../client.ts';
import type { Server } from '../server.ts';

export const APPENDONLY_DISABLED = 'ERR WAITAOF cannot be used when numlocal is set but appendonly is disabled.';

interface Waiter {
  readonly wait: Wait;
  /** The local and the replicas' acknowledgements so far, which is also the reply to a timeout. */
  readonly counts: number[];
  readonly needsReplicas: boolean;
}

/** Who has writes that the AOF has not synced yet, and who waits for that with `WAITAOF`. */
export class SyncWaiters {
  private readonly server: Server;
  private readonly writers = new Set<Client>();
  private readonly waiting = new Map<Client, Waiter>();

  constructor(server: Server) {
    this.server = server;
  }

  noteWriter(client: Client): void {
    this.writers.add(client);
  }

  forget(client: Client): void {
    this.writers.delete(client);
    this.waiting.delete(client);
  }

  hasUnsynced(client: Client): boolean {
    return this.writers.has(client);
  }

  block(call: Call, counts: number[], needsReplicas: boolean, timeoutMs: number): Reply {
    const wait = { keys: [], timeoutMs, timeoutReply: counts };
    if (!call.nested) this.waiting.set(call.client, { wait, counts, needsReplicas });
    return call.block(wait);
  }

  /** Everything so far is on the disk. */
  release(): void {
    if (this.writers.size > 0) this.writers.clear();
    this.answerAll(({ counts }) => counts.fill(1, 0, 1));
  }

  abandon(): void {
    this.answerAll(() => errorReply(APPENDONLY_DISABLED));
  }

  private answerAll(replyFor: (waiter: Waiter) => Reply): void {
    const { server } = this;
    for (const [client, waiter] of this.waiting) {
      const reply = replyFor(waiter);
      this.waiting.delete(client);
      if (waiter.needsReplicas) continue;
      server.after(0, () => {
        if (client.blocked?.wait === waiter.wait) server.blocking.interrupt(client, reply);
      });
    }
  }
}
