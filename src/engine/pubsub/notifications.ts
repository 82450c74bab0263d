import type { Bytes } from '../../resp/bytes.ts';
import type { Database } from '../keyspace/database.ts';
import type { Observer } from '../observer.ts';
import type { Server } from '../server.ts';
import type { TypeName } from '../values/value.ts';
import { Broker } from './broker.ts';

/** The classes that `A` stands for in `notify-keyspace-events`. */
export const ALL_CLASSES = 'g$lshzxetd';

const CLASS_OF_TYPE: Record<TypeName, string> = { string: '$', list: 'l', set: 's', hash: 'h', zset: 'z', stream: 't' };
const GENERIC_EVENTS = 'del expire persist rename_from rename_to move_from move_to copy_to restore'.split(' ');
const CLASS_OF_EVENT = new Map([
  ...GENERIC_EVENTS.map((event) => [event, 'g'] as const),
  ['expired', 'x'],
  ['evicted', 'e'],
  ['keymiss', 'm'],
  ['new', 'n'],
]);

/** Publishes what happens to keys, as far as `notify-keyspace-events` asks. */
export class Notifications implements Observer {
  private readonly server: Server;
  private readonly broker: Broker;
  private wanted = '';

  constructor(server: Server) {
    this.server = server;
    this.broker = server.feature(Broker);
  }

  want(letters: string): void {
    this.wanted = letters.replace('A', ALL_CLASSES);
    this.server.observe(this, /[KE]/.test(letters));
  }

  keyEvent(db: Database, key: Bytes, event: string, type: TypeName | undefined): void {
    const { wanted, broker } = this;
    if (!wanted.includes(CLASS_OF_EVENT.get(event) ?? (type === undefined ? 'g' : CLASS_OF_TYPE[type]))) return;
    if (wanted.includes('K')) broker.publish(`__keyspace@${db.index}__:${key}`, event);
    if (wanted.includes('E')) broker.publish(`__keyevent@${db.index}__:${event}`, key);
  }
}
