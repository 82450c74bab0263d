import { errorReply, type Reply } from '../../resp/reply.ts';
import type { Wait } from '../blocking.ts';
import type { Call } from '../call.ts';
import type { Client } from '../client.ts';
import { CommandError } from '../errors.ts';
import type { Replica } from './replica.ts';
import type { Replication } from './replication.ts';

const APPENDONLY_DISABLED = 'ERR WAITAOF cannot be used when numlocal is set but appendonly is disabled.';

/** How a wait stands: the reply if it ended now, and whether it should. */
type Tally = () => { readonly reply: Reply; readonly isOver: boolean };

/** `WAIT` and `WAITAOF`: clients that wait until their own writes have reached replicas, or disks. */
export class Acknowledgements {
  private readonly owner: Replication;
  /** Where each client's last write ends in the stream. */
  private readonly writtenOffsets = new WeakMap<Client, number>();
  private readonly waiting = new Map<Client, { readonly wait: Wait; readonly tally: Tally }>();
  private mustAsk = false;

  constructor(owner: Replication) {
    this.owner = owner;
  }

  get anyOver(): boolean {
    return this.waiting.size > 0 && [...this.waiting.values()].some(({ tally }) => tally().isOver);
  }

  noteWrite(client: Client): void {
    this.writtenOffsets.set(client, this.owner.offset);
  }

  waitForReplicas(call: Call, replicas: number, timeoutMs: number): Reply {
    return this.wait(call, timeoutMs, () => {
      const count = this.count(call.client, 'acknowledgedOffset');
      return { reply: count, isOver: count >= replicas };
    });
  }

  waitForDisks(call: Call, locals: number, replicas: number, timeoutMs: number): Reply {
    const { settings, saving } = call.server;
    if (locals > 0 && !settings.appendonly) throw new CommandError(APPENDONLY_DISABLED);
    return this.wait(call, timeoutMs, () => {
      if (locals > 0 && !settings.appendonly) return { reply: errorReply(APPENDONLY_DISABLED), isOver: true };
      const local = Number(saving.persistence?.aof.hasSynced(call.client) ?? false);
      const remote = this.count(call.client, 'syncedOffset');
      return { reply: [local, remote], isOver: local >= locals && remote >= replicas };
    });
  }

  /** One request serves all who began to wait since the last. It must not move the offset during a pause. */
  askIfNeeded(): void {
    if (!this.mustAsk || this.owner.server.pause !== undefined) return;
    this.mustAsk = false;
    this.owner.replicas.askForAcknowledgements();
  }

  review(): void {
    for (const [client, { wait, tally }] of this.waiting) {
      const { reply, isOver } = tally();
      const stillWaits = client.blocked?.wait === wait;
      if (isOver || !stillWaits) this.waiting.delete(client);
      if (isOver && stillWaits) this.owner.server.blocking.interrupt(client, reply);
    }
  }

  forget(client: Client): void {
    this.waiting.delete(client);
  }

  private count(client: Client, progress: keyof Pick<Replica, 'acknowledgedOffset' | 'syncedOffset'>): number {
    const offset = this.writtenOffsets.get(client) ?? 0;
    return this.owner.replicas.listed.filter((replica) => replica.isOnline && replica[progress] >= offset).length;
  }

  private wait(call: Call, timeoutMs: number, tally: Tally): Reply {
    const { reply, isOver } = tally();
    if (isOver || call.nested) return reply;
    const wait = {
      keys: [],
      timeoutMs,
      get timeoutReply(): Reply {
        return tally().reply;
      },
    };
    this.waiting.set(call.client, { wait, tally });
    this.mustAsk = true;
    return call.block(wait);
  }
}
