import { sameAddress } from './address.ts';
import type { EventName } from './events.ts';
import type { DataNode } from './nodes.ts';

/** As the flags of `SENTINEL REPLICAS` name them. */
type Progress = 'reconf_sent' | 'reconf_inprog' | 'reconf_done';

/** The last part of a failover: the other replicas go over to the new master, `parallel-syncs` at a time. */
export class Regrouping {
  private readonly master: DataNode;
  private readonly moves = new Map<DataNode, { readonly progress: Progress; readonly sinceMs: number }>();

  constructor(master: DataNode) {
    this.master = master;
  }

  progressOf(replica: DataNode): Progress | undefined {
    return this.moves.get(replica)?.progress;
  }

  /** Tells whether the failover has ended. It does not wait for replicas that are down. */
  advance(overdue: boolean): boolean {
    const { group, down } = this.master;
    const { events } = group.sentinel;
    const unfinished = (): DataNode[] =>
      [...group.replicas.values()].filter((each) => each !== this.master && this.progressOf(each) !== 'reconf_done');
    this.moveSome(unfinished());
    const left = unfinished();
    if (down || (!overdue && left.some((replica) => !replica.down))) return false;
    if (overdue) events.about('+failover-end-for-timeout', group.master);
    events.about('+failover-end', group.master);
    for (const replica of overdue ? left : []) {
      if (this.progressOf(replica) !== 'reconf_sent') this.move(replica, '+slave-reconf-sent-be');
    }
    return true;
  }

  takeReport(replica: DataNode): void {
    const { reportedRole, following } = replica;
    if (reportedRole !== 'slave') return;
    if (this.progressOf(replica) === 'reconf_sent' && sameAddress(this.master.address, following.master)) {
      this.note(replica, 'reconf_inprog', '+slave-reconf-inprog');
    }
    if (this.progressOf(replica) === 'reconf_inprog' && following.linkUp) {
      this.note(replica, 'reconf_done', '+slave-reconf-done');
    }
  }

  private moveSome(unfinished: readonly DataNode[]): void {
    const { options, sentinel } = this.master.group;
    let room = options['parallel-syncs'] - unfinished.filter((replica) => this.moves.has(replica)).length;
    for (const replica of unfinished) {
      if (room <= 0) return;
      const move = this.moves.get(replica);
      if (move === undefined) room -= Number(this.move(replica, '+slave-reconf-sent'));
      else if (
        move.progress === 'reconf_sent' &&
        sentinel.nowMs - move.sinceMs > sentinel.periods['slave-reconf-timeout']
      ) {
        this.note(replica, 'reconf_done', '-slave-reconf-sent-timeout');
      }
    }
  }

  /** False if the replica cannot be reached. */
  private move(replica: DataNode, event: EventName): boolean {
    if (!replica.contact.connected) return false;
    replica.order(this.master.address);
    this.note(replica, 'reconf_sent', event);
    return true;
  }

  private note(replica: DataNode, progress: Progress, event: EventName): void {
    const { nowMs, events } = replica.group.sentinel;
    this.moves.set(replica, { progress, sinceMs: nowMs });
    events.about(event, replica);
  }
}
