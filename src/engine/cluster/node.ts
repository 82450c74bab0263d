import { ID_DIGITS } from '../diagnostics/identity.ts';
import type { ClusterFacts, NodeEventKind } from '../node-facts.ts';
import { ServerLog } from '../persistence/log.ts';
import { exit } from '../persistence/shutdown.ts';
import type { ReplicationRole } from '../roles.ts';
import type { Server } from '../server.ts';
import { Availability } from './availability.ts';
import { Bus } from './bus.ts';
import { Candidacy } from './candidacy.ts';
import { Failures } from './failures.ts';
import { Handover } from './handover.ts';
import { Heartbeats } from './heartbeats.ts';
import { type Member, NO_ADDRESS } from './member.ts';
import { Membership } from './membership.ts';
import { writeNodesFile } from './nodes-file.ts';
import { Ownership } from './ownership.ts';
import { ReplicaMigration } from './replica-migration.ts';
import type { Roster } from './roster.ts';
import { Ticker } from './ticker.ts';
import { dismissSubscribers, redirectBlocked } from './waiting-clients.ts';

/** The cluster side of one server: its parts, and the few steps that concern them all. */
export class ClusterNode {
  readonly server: Server;
  readonly replication: ReplicationRole;
  readonly roster: Roster;
  readonly self: Member;
  readonly log: ServerLog;
  readonly ticker: Ticker;
  readonly bus = new Bus(this);
  readonly heartbeats = new Heartbeats(this);
  readonly membership = new Membership(this);
  readonly failures = new Failures(this);
  readonly ownership = new Ownership(this);
  readonly availability = new Availability(this);
  readonly candidacy = new Candidacy(this);
  readonly handover = new Handover(this);
  readonly replicaMigration = new ReplicaMigration(this);
  /** The file keeps only the epoch of the last vote. */
  votedForPort: number | undefined;

  constructor(server: Server, replication: ReplicationRole, roster: Roster) {
    this.server = server;
    this.replication = replication;
    this.roster = roster;
    this.self = roster.self;
    this.log = server.feature(ServerLog);
    this.ticker = new Ticker(this);
  }

  get nowMs(): number {
    return this.server.nowMs;
  }

  get timeoutMs(): number {
    return this.server.settings['cluster-node-timeout'];
  }

  get facts(): ClusterFacts {
    const { members, currentEpoch, lastVoteEpoch, migrating, importing } = this.roster;
    const moves = (direction: 'migrating' | 'importing', others: Map<number, Member>): ClusterFacts['moves'] =>
      Array.from(others, ([slot, { port }]) => ({ slot, direction, otherPort: port }));
    return {
      id: this.self.id,
      state: this.availability.isUp ? 'ok' : 'fail',
      currentEpoch,
      nodes: members
        .filter(({ handshake }) => handshake === undefined)
        .map(({ id, port, role, master, health, head, slots }) => {
          return { id, port, role, masterPort: master?.port, health, configEpoch: head.configEpoch, slots };
        }),
      moves: [...moves('migrating', migrating), ...moves('importing', importing)],
      ...(lastVoteEpoch > 0 && { vote: { epoch: lastVoteEpoch, forPort: this.votedForPort } }),
    };
  }

  newId(): string {
    return this.server.random.hex(ID_DIGITS);
  }

  /** A turn of the story that Redis does not log at its usual level. */
  report(kind: NodeEventKind, text: string, about?: Member, epoch?: number): void {
    this.ticker.hurry();
    this.server.announce({
      kind,
      text,
      ...(about && { aboutPort: about.port }),
      ...(epoch !== undefined && { epoch }),
    });
  }

  proclaim(kind: NodeEventKind, text: string, about?: Member, epoch?: number): void {
    this.log.notice(text);
    this.report(kind, text, about, epoch);
  }

  follow(master: Member): void {
    const { roster, self } = this;
    if (self.shardId !== master.shardId) dismissSubscribers(this.server, self.head.slots);
    roster.migrating.clear();
    roster.importing.clear();
    roster.makeReplica(self, master);
    // First, or they would only be told that the node is now a replica.
    redirectBlocked(this);
    if (master.address !== NO_ADDRESS) this.replication.follow(master.port);
    this.candidacy.masterChanged();
    this.handover.end();
  }

  /** The node must have given itself a higher epoch than its master's. */
  replaceMaster(): void {
    const { roster, self } = this;
    const { slots } = self.head;
    roster.makeMaster(self);
    this.replication.promote();
    this.ownership.give(slots, self);
    this.handover.end();
    this.settle();
    this.heartbeats.tell(roster.others);
  }

  /** Takes up the settings that the other nodes are to hear of. */
  readSettings(): void {
    const { self, server } = this;
    const { settings } = server;
    const before = `${self.hostname} ${self.nickname} ${self.neverFailsOver}`;
    self.hostname = settings['cluster-announce-hostname'];
    self.nickname = settings['cluster-announce-human-nodename'];
    self.neverFailsOver = settings['cluster-replica-no-failover'];
    this.roster.unsaved ||= before !== `${self.hostname} ${self.nickname} ${self.neverFailsOver}`;
  }

  reviewState(): void {
    this.availability.review();
    redirectBlocked(this);
  }

  /** Ends a message, a tick or a command: draws the consequences of whatever changed in the roster. */
  settle(): void {
    const { roster } = this;
    if (!roster.unsaved || !this.save()) return;
    roster.unsaved = false;
    dismissSubscribers(this.server, roster.vacated);
    roster.vacated = [];
    this.reviewState();
    this.ticker.hurry();
  }

  /** A node that cannot remember its promises must not go on, so failing ends the process. */
  save(): boolean {
    const { server, log } = this;
    if (server.process.state === 'dead') return false;
    const obstacle = writeNodesFile(server, this.roster);
    if (obstacle === undefined) return true;
    log.warn(`Could not open temp cluster config file: ${obstacle}`);
    log.warn("Fatal: can't update cluster config file.");
    exit(server);
    return false;
  }
}
