import { identifier } from '../diagnostics/identity.ts';
import type { ReplicationFacts } from '../node-facts.ts';
import type { ReplicationRole } from '../roles.ts';
import type { Server } from '../server.ts';

export class Replication implements ReplicationRole {
  readonly offset = 0;
  readonly outOfTouchMs = undefined;
  readonly goodReplicas = 0;
  readonly withholdsData = false;
  readonly info = { role: 'master' };
  private readonly server: Server;

  constructor(server: Server) {
    this.server = server;
    server.replication = this;
  }

  get masterPort(): number | undefined {
    const { replicaof } = this.server.settings;
    return replicaof === '' ? undefined : Number(replicaof.split(' ')[1]);
  }

  get facts(): ReplicationFacts {
    const { masterPort: port, offset, server } = this;
    const master = port === undefined ? {} : { master: { port, link: 'down' as const } };
    return { id: identifier(server, 'replication'), offset, replicas: [], ...master };
  }

  follow(port: number): void {
    this.server.settings.replicaof = `127.0.0.1 ${port}`;
  }

  applied(): void {}

  promote(): void {
    this.server.settings.replicaof = '';
  }
}
