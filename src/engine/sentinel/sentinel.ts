import type { Bytes } from '../../resp/bytes.ts';
import { FSYNC_US } from '../persistence/costs.ts';
import { ServerLog } from '../persistence/log.ts';
import type { Server } from '../server.ts';
import { writeConf } from './conf-write.ts';
import { Events } from './events.ts';
import type { Group } from './group.ts';
import type { Peer } from './nodes.ts';
import { DEFAULT_PERIODS, type Periods } from './periods.ts';

/** Under the names and in the order of `SENTINEL CONFIG`. */
export const DEFAULT_SETTINGS = {
  'resolve-hostnames': 'no',
  'announce-hostnames': 'no',
  'announce-ip': '',
  'announce-port': '0',
  'sentinel-user': '',
  'sentinel-pass': '',
};

export const CRASH_POINTS = ['crash-after-election', 'crash-after-promotion'] as const;
export type CrashPoint = (typeof CRASH_POINTS)[number];

/** It waits for the disk twice: for the new file, and for the directory that names it. */
const SAVE_US = 2 * FSYNC_US;

/** All that one Sentinel knows. */
export class Sentinel {
  readonly server: Server;
  readonly events: Events;
  readonly groups = new Map<Bytes, Group>();
  readonly periods: Periods = { ...DEFAULT_PERIODS };
  readonly settings = { ...DEFAULT_SETTINGS };
  readonly crashPoints = new Set<CrashPoint>();
  id: Bytes = '';
  /** The latest epoch that it has heard of, for any master. */
  epoch = 0;
  /** Set while it distrusts its own timers. It then goes on watching, but judges nothing and gives no orders. */
  tiltSinceMs: number | undefined;
  deniesScripts = true;

  constructor(server: Server) {
    this.server = server;
    this.events = new Events(server);
  }

  get nowMs(): number {
    return this.server.nowMs;
  }

  get log(): ServerLog {
    return this.server.feature(ServerLog);
  }

  peersWithId(id: Bytes): Peer[] {
    return [...this.groups.values()].flatMap(({ peers }) => peers.get(id) ?? []);
  }

  learnEpoch(epoch: number): void {
    if (epoch <= this.epoch) return;
    this.epoch = epoch;
    this.save();
    this.events.emit('+new-epoch', String(epoch));
  }

  save(): void {
    writeConf(this);
    this.server.dispatcher.occupy(SAVE_US, 'fsync');
    this.log.notice('Sentinel new configuration saved on disk');
  }
}
