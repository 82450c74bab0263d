import type { Bytes } from '../../resp/bytes.ts';
import type { Timer } from '../../world/process.ts';
import { ClientPause } from '../clients/pause.ts';
import type { Replica } from './replica.ts';
import type { Replication } from './replication.ts';

export interface Address {
  readonly ip: Bytes;
  readonly port: number;
}

export interface FailoverRequest {
  target?: Address;
  timeoutMs?: number;
  force?: boolean;
}

export const isAt = (replica: Replica, { ip, port }: Address): boolean => replica.ip === ip && replica.port === port;

/** `FAILOVER`: a master stops writing, lets a replica catch up, and then asks to become that one's replica. */
export class Failover {
  state: 'no-failover' | 'waiting-for-sync' | 'failover-in-progress' = 'no-failover';
  private readonly owner: Replication;
  private target: Address | undefined;
  private timer: Timer | undefined;

  constructor(owner: Replication) {
    this.owner = owner;
  }

  private get targetName(): string {
    return this.target === undefined ? 'any replica' : `${this.target.ip}:${this.target.port}`;
  }

  begin({ target, timeoutMs, force }: FailoverRequest): void {
    const { server, log } = this.owner;
    this.state = 'waiting-for-sync';
    this.target = target;
    log.notice(`FAILOVER requested to ${this.targetName}.`);
    server.feature(ClientPause).begin(Number.POSITIVE_INFINITY, true, 'failover');
    server.after(0, () => this.review());
    if (timeoutMs === undefined) return;
    this.timer = server.after(timeoutMs * 1000, () => {
      if (force) this.handOver(`FAILOVER to ${this.targetName} time out exceeded, failing over.`);
      else this.abort('Replica never caught up before timeout');
    });
  }

  review(): void {
    if (this.state !== 'waiting-for-sync') return;
    const { target, owner } = this;
    const ready = owner.replicas.listed.find(
      (replica) => replica.acknowledgedOffset === owner.offset && replica.isOnline && isAt(replica, target ?? replica),
    );
    if (ready === undefined) return;
    this.target = ready;
    this.handOver(`Failover target ${this.targetName} is synced, failing over.`);
  }

  targetAnswered(accepted: boolean): void {
    if (this.state !== 'failover-in-progress') return;
    if (accepted) this.end();
    else this.abort('Failover target rejected psync request');
  }

  abort(reason: string): void {
    this.owner.log.notice(`FAILOVER to ${this.targetName} aborted: ${reason}`);
    if (this.state === 'failover-in-progress') this.owner.promote();
    this.end();
  }

  private handOver(reason: string): void {
    this.timer?.cancel();
    this.owner.log.notice(reason);
    this.state = 'failover-in-progress';
    this.owner.follow(this.target!.port, this.target!.ip);
  }

  private end(): void {
    this.timer?.cancel();
    this.state = 'no-failover';
    this.owner.server.feature(ClientPause).end('failover');
  }
}
