import type { Bytes } from '../../resp/bytes.ts';
import type { NodeEvent, NodeEventKind } from '../node-facts.ts';
import { ServerLog } from '../persistence/log.ts';
import { Broker } from '../pubsub/broker.ts';
import type { Server } from '../server.ts';
import type { Watched } from './nodes.ts';

type Level = 'verbose' | 'notice' | 'warn';

/** Each event is also the name of the channel that it is published on. */
const EVENTS = {
  '+monitor': ['warn'],
  '-monitor': ['warn'],
  '+set': ['warn'],
  '+reset-master': ['warn'],
  '+tilt': ['warn'],
  '-tilt': ['warn'],
  '+slave': ['notice', 'discovered'],
  '+sentinel': ['notice', 'discovered'],
  '+sentinel-address-switch': ['notice'],
  '+sentinel-address-update': ['notice'],
  '+sentinel-invalid-addr': ['notice'],
  '+reboot': ['notice'],
  '+role-change': ['verbose'],
  '-role-change': ['verbose'],
  '+convert-to-slave': ['notice'],
  '+fix-slave-config': ['notice'],
  '+sdown': ['warn', 'suspected'],
  '-sdown': ['warn', 'recovered'],
  '+odown': ['warn', 'agreed-down'],
  '-odown': ['warn'],
  '+new-epoch': ['warn'],
  '+try-failover': ['warn', 'election-began'],
  '+vote-for-leader': ['warn', 'voted'],
  '+elected-leader': ['warn', 'elected'],
  '-failover-abort-not-elected': ['warn', 'election-failed'],
  '+failover-state-select-slave': ['warn'],
  '-failover-abort-no-good-slave': ['warn'],
  '+selected-slave': ['warn', 'replica-chosen'],
  '+failover-state-send-slaveof-noone': ['notice'],
  '+failover-state-wait-promotion': ['notice'],
  '-failover-abort-slave-timeout': ['warn'],
  '+promoted-slave': ['warn'],
  '+failover-state-reconf-slaves': ['warn'],
  '+slave-reconf-sent': ['notice'],
  '+slave-reconf-sent-be': ['notice'],
  '-slave-reconf-sent-timeout': ['notice'],
  '+slave-reconf-inprog': ['notice'],
  '+slave-reconf-done': ['notice'],
  '+failover-end-for-timeout': ['warn'],
  '+failover-end': ['warn'],
  '+config-update-from': ['warn'],
  '+switch-master': ['warn', 'master-switched'],
} satisfies Record<string, [Level, NodeEventKind?]>;

export type EventName = keyof typeof EVENTS;

/** Tells the log, subscribers and the server's observers what a Sentinel sees and does. */
export class Events {
  private readonly server: Server;

  constructor(server: Server) {
    this.server = server;
  }

  emit(name: EventName, text: Bytes, details: Pick<NodeEvent, 'aboutPort' | 'epoch'> = {}): void {
    const { server } = this;
    const [level, kind = 'step']: [Level, NodeEventKind?] = EVENTS[name];
    server.feature(Broker).publish(name, text);
    if (level === 'verbose') return;
    server.feature(ServerLog)[level](`${name} ${text}`);
    server.announce({ kind, text: `${name} ${text}`, ...details });
  }

  about(name: EventName, { label, address }: Watched, remark?: Bytes): void {
    this.emit(name, remark === undefined ? label : `${label} ${remark}`, { aboutPort: address.port });
  }
}
