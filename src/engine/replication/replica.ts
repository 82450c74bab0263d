import type { Bytes } from '../../resp/bytes.ts';
import type { Client } from '../client.ts';
import { MAX_QUERY_BYTES } from '../limits.ts';

/**
 * `new` has not asked for data yet. `referred` is to get its snapshot on a second connection, and `overlapping` gets the
 * stream meanwhile. On one connection, the stream is held from the fork (`forked`) until the snapshot is `loading` no more.
 */
type Stage = 'new' | 'referred' | 'overlapping' | 'queued' | 'forked' | 'loading' | 'online';

const STATE_NAMES: Readonly<Record<Stage, string>> = {
  new: 'wait_bgsave',
  referred: 'wait_bgsave',
  overlapping: 'send_bulk_and_stream',
  queued: 'wait_bgsave',
  forked: 'wait_bgsave',
  loading: 'online',
  online: 'online',
};

/** What a master knows of one connection from a replica. */
export class Replica {
  readonly client: Client;
  stage: Stage = 'new';
  ip = '127.0.0.1';
  port = 0;
  readonly capabilities = new Set<string>();
  /** It sent `SYNC`, so it knows no offsets and acknowledges nothing. */
  oldProtocol = false;
  wantsOnlySnapshot = false;
  /** The kinds of content that it wants in the snapshot, if not everything. */
  filter: readonly string[] | undefined;
  /** The replica whose snapshot this second connection carries. */
  owner: Replica | undefined;
  acknowledgedOffset = 0;
  /** How much of the stream its append-only file has synced. */
  syncedOffset = -1;
  heardMs: number;
  private held: Bytes[] = [];

  constructor(client: Client) {
    this.client = client;
    this.heardMs = client.server.nowMs;
  }

  get name(): string {
    return `${this.ip}:${this.port || '<unknown-replica-port>'}`;
  }

  get state(): string {
    return STATE_NAMES[this.stage];
  }

  get isOnline(): boolean {
    return this.state === 'online';
  }

  /** Redis compares whole seconds. */
  get lagSeconds(): number {
    return Math.floor(this.client.server.nowMs / 1000) - Math.floor(this.heardMs / 1000);
  }

  /** Tells whether the bytes left now. */
  feed(bytes: Bytes): boolean {
    const { client, stage } = this;
    if (this.wantsOnlySnapshot || stage === 'queued' || stage === 'referred') return false;
    const holds = stage === 'forked' || stage === 'loading';
    if (holds) {
      this.held.push(bytes);
      client.heldBytes += bytes.length;
    } else {
      client.append(bytes);
      client.server.stats.replication.outputBytes += bytes.length;
    }
    client.enforceOutputLimit(MAX_QUERY_BYTES);
    return !holds;
  }

  goOnline(): void {
    const held = this.held.join('');
    this.stage = 'online';
    this.held = [];
    this.client.heldBytes = 0;
    this.client.hasSnapshotToRead = false;
    if (held !== '') this.feed(held);
  }
}
