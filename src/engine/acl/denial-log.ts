import type { Bytes } from '../../resp/bytes.ts';
import type { Client } from '../client.ts';
import { describeClient } from '../clients/describe.ts';
import type { Server } from '../server.ts';

// A denial like one of the latest few, and soon after it, is counted in that entry.
const GROUPING_DEPTH = 10;
const GROUPING_MS = 60_000;

interface Denial {
  readonly reason: 'auth' | 'command' | 'key' | 'channel';
  readonly context: 'toplevel' | 'multi' | 'lua';
  readonly object: Bytes;
  readonly username: Bytes;
}

interface Entry extends Denial {
  readonly id: number;
  readonly count: number;
  readonly createdMs: number;
  readonly updatedMs: number;
  readonly clientInfo: Bytes;
}

/** What `ACL LOG` shows. */
export class DenialLog {
  /** Latest first. */
  readonly entries: Entry[] = [];
  private readonly server: Server;
  private nextId = 0;

  constructor(server: Server) {
    this.server = server;
  }

  record(client: Client, denial: Denial): void {
    const { nowMs, settings, stats } = this.server;
    stats.denials[denial.reason]++;
    const { id, count, createdMs } = this.takeSimilar(denial) ?? { id: this.nextId++, count: 0, createdMs: nowMs };
    const clientInfo = describeClient(client);
    this.entries.unshift({ ...denial, id, count: count + 1, createdMs, updatedMs: nowMs, clientInfo });
    this.entries.splice(settings['acllog-max-len']);
  }

  private takeSimilar({ reason, context, object, username }: Denial): Entry | undefined {
    const at = this.entries
      .slice(0, GROUPING_DEPTH)
      .findIndex(
        (entry) =>
          this.server.nowMs - entry.updatedMs <= GROUPING_MS &&
          entry.reason === reason &&
          entry.context === context &&
          entry.object === object &&
          entry.username === username,
      );
    return at < 0 ? undefined : this.entries.splice(at, 1)[0];
  }
}
