import type { Member } from './member.ts';
import type { ClusterNode } from './node.ts';

/** Time for the old master's other replicas to join a new one, which until then only looks abandoned. */
const GRACE_MS = 5000;

/** Moves a spare replica to a master that has lost all of its own. Each replica works out alone whether it is the one. */
export class ReplicaMigration {
  private readonly node: ClusterNode;
  private orphanedMs = new Map<Member, number>();

  constructor(node: ClusterNode) {
    this.node = node;
  }

  get pending(): boolean {
    return this.orphanedMs.size > 0;
  }

  consider(): void {
    const { node } = this;
    const orphans = this.isSpare ? node.roster.voters.filter((master) => this.isOrphan(master)) : [];
    if (orphans.length === 0 && !this.pending) return;
    this.orphanedMs = new Map(orphans.map((master) => [master, this.orphanedMs.get(master) ?? node.nowMs]));
    const target = orphans.find((master) => node.nowMs - this.orphanedMs.get(master)! > GRACE_MS);
    if (target === undefined || !this.isFirstInLine) return;
    node.proclaim('master-switched', `Migrating to orphaned master ${target.id}`, target);
    node.follow(target);
  }

  private get isSpare(): boolean {
    const { self, server, availability } = this.node;
    const { settings } = server;
    if (self.master === undefined || !availability.isUp || !settings['cluster-allow-replica-migration']) return false;
    return this.workingReplicas(self.master).length > Math.max(settings['cluster-migration-barrier'], 1);
  }

  /** The lowest id among the replicas of the best supplied masters. */
  private get isFirstInLine(): boolean {
    const { self, roster } = this.node;
    const own = this.workingReplicas(self.head).length;
    return roster.members
      .map((master) => this.workingReplicas(master))
      .every(
        (replicas) => replicas.length < own || (replicas.length === own && replicas.every(({ id }) => id >= self.id)),
      );
  }

  private isOrphan(master: Member): boolean {
    return master.wantsReplica && master.health !== 'fail' && this.workingReplicas(master).length === 0;
  }

  private workingReplicas(master: Member): Member[] {
    return this.node.roster.replicasOf(master).filter(({ health }) => health !== 'fail');
  }
}
