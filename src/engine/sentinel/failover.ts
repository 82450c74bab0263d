import { exit } from '../persistence/shutdown.ts';
import { hasWon, noteAttempt, vote } from './election.ts';
import type { EventName } from './events.ts';
import type { Group } from './group.ts';
import type { DataNode } from './nodes.ts';
import { NEVER } from './periods.ts';
import { Regrouping } from './regrouping.ts';
import type { CrashPoint } from './sentinel.ts';
import { chooseSuccessor } from './successor.ts';

/** As `SENTINEL MASTER` shows them. */
type Stage =
  'wait_start' | 'select_slave' | 'send_slaveof_noone' | 'wait_promotion' | 'reconf_slaves' | 'update_config';

/** Begins a failover if the master is `odown` and the last attempt, by anyone, is long enough ago. */
export function beginIfDue(group: Group): boolean {
  if (group.agreedDownMs === undefined || group.failover !== undefined) return false;
  const { nowMs, log } = group.sentinel;
  const dueMs = group.attemptMs + 2 * group.options['failover-timeout'];
  if (nowMs >= dueMs) group.failover = new Failover(group, false);
  else if (group.loggedAttemptMs !== group.attemptMs) {
    group.loggedAttemptMs = group.attemptMs;
    log.notice(`Next failover delay: I will not start a failover before ${calendarTime(dueMs)}`);
  }
  return group.failover !== undefined;
}

/** `Thu Jan  1 00:00:00 1970`. */
function calendarTime(unixMs: number): string {
  const [weekday, day, month, year, time] = new Date(unixMs).toUTCString().split(/,? /);
  return `${weekday} ${month} ${String(Number(day)).padStart(2)} ${time} ${year}`;
}

/** One Sentinel's attempt to replace a master. It takes at most one step in each tick. */
export class Failover {
  /** By `SENTINEL FAILOVER`, which needs no votes. */
  readonly forced: boolean;
  stage: Stage = 'wait_start';
  chosen: DataNode | undefined;
  regrouping: Regrouping | undefined;
  private readonly group: Group;
  private epoch: number;
  private stageSinceMs: number;

  constructor(group: Group, forced: boolean) {
    const { sentinel } = group;
    this.group = group;
    this.forced = forced;
    this.epoch = ++sentinel.epoch;
    this.stageSinceMs = sentinel.nowMs;
    sentinel.events.emit('+new-epoch', String(this.epoch));
    this.tellOfElection('+try-failover');
    noteAttempt(group);
  }

  /** The chosen replica, once it has said that it is a master. */
  get promoted(): DataNode | undefined {
    return this.regrouping && this.chosen;
  }

  advance(): void {
    if (this.stage === 'wait_start') this.awaitVotes();
    else if (this.stage === 'select_slave') this.choose();
    else if (this.stage === 'send_slaveof_noone' && this.chosen!.contact.connected) this.promote();
    else if (this.regrouping === undefined) {
      if (this.isOverdue) this.abort('-failover-abort-slave-timeout');
    } else if (this.regrouping.advance(this.isOverdue)) this.stage = 'update_config';
  }

  /** Only a replica's own `INFO` shows that it has obeyed. */
  takeReport(replica: DataNode): void {
    const { group } = this;
    const { sentinel } = group;
    this.regrouping?.takeReport(replica);
    if (this.stage !== 'wait_promotion' || replica !== this.chosen || replica.reportedRole !== 'master') return;
    group.configEpoch = this.epoch;
    this.regrouping = new Regrouping(replica);
    sentinel.save();
    sentinel.events.about('+promoted-slave', replica);
    if (this.crashesAt('crash-after-promotion')) return;
    this.enter('reconf_slaves', '+failover-state-reconf-slaves', group.master);
    for (const node of group.nodes) node.greetedMs = NEVER;
  }

  private get isOverdue(): boolean {
    return this.group.sentinel.nowMs - this.stageSinceMs > this.group.options['failover-timeout'];
  }

  private awaitVotes(): void {
    const { group } = this;
    const { sentinel, options } = group;
    vote(group, sentinel.id, this.epoch);
    // Votes are asked for in the latest epoch, which another master's failover may have raised meanwhile.
    const wonEpoch = this.forced ? this.epoch : [this.epoch, sentinel.epoch].find((epoch) => hasWon(group, epoch));
    if (wonEpoch !== undefined) {
      this.epoch = wonEpoch;
      this.tellOfElection('+elected-leader');
      if (this.crashesAt('crash-after-election')) return;
      this.enter('select_slave', '+failover-state-select-slave', group.master);
    } else if (
      sentinel.nowMs - group.attemptMs >
      Math.min(sentinel.periods['election-timeout'], options['failover-timeout'])
    ) {
      group.failover = undefined;
      this.tellOfElection('-failover-abort-not-elected');
    }
  }

  private choose(): void {
    this.chosen = chooseSuccessor(this.group);
    if (this.chosen === undefined) {
      this.abort('-failover-abort-no-good-slave');
      return;
    }
    this.group.sentinel.events.about('+selected-slave', this.chosen);
    this.enter('send_slaveof_noone', '+failover-state-send-slaveof-noone', this.chosen);
  }

  private promote(): void {
    this.chosen!.order(undefined);
    this.enter('wait_promotion', '+failover-state-wait-promotion', this.chosen!);
  }

  private enter(stage: Stage, event: EventName, about: DataNode): void {
    const { sentinel } = this.group;
    this.stage = stage;
    this.stageSinceMs = sentinel.nowMs;
    sentinel.events.about(event, about);
  }

  private abort(event: EventName): void {
    const { group } = this;
    group.failover = undefined;
    group.sentinel.events.about(event, group.master);
  }

  private tellOfElection(event: EventName): void {
    const { sentinel, master } = this.group;
    sentinel.events.emit(event, master.label, { aboutPort: master.address.port, epoch: this.epoch });
  }

  private crashesAt(point: CrashPoint): boolean {
    const { crashPoints, log, server } = this.group.sentinel;
    if (!crashPoints.has(point)) return false;
    log.warn('Sentinel CRASH because of SENTINEL simulate-failure');
    exit(server);
    return true;
  }
}
