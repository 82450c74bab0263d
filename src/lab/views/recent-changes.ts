import type { Call } from '../../engine/call.ts';
import type { Database } from '../../engine/keyspace/database.ts';
import type { Observer } from '../../engine/observer.ts';
import type { Bytes } from '../../resp/bytes.ts';

export interface KeyChange {
  readonly db: number;
  readonly key: Bytes;
  /** Its keyspace-notification name, such as `lpush` or `expired`. */
  readonly event: string;
}

const MAX_CHANGES = 20;
const MAX_REMEMBERED_USES = 10_000;

/** What the key browser wants to know and Redis does not keep: what just changed, and what a key is used as. */
export class RecentChanges implements Observer {
  /** The first changes since the last input began. */
  latest: KeyChange[] = [];
  /** Grows with every change, so that a panel knows when to look again. */
  revision = 0;
  private readonly uses = new Map<Bytes, 'bitmap' | 'geo'>();

  beginInput(): void {
    this.latest = [];
  }

  /** A bitmap is only a string, and a geo index only a sorted set. The commands that wrote a key tell them apart. */
  useOf(key: Bytes): 'bitmap' | 'geo' | undefined {
    return this.uses.get(key);
  }

  keyEvent(db: Database, key: Bytes, event: string): void {
    if (event === 'keymiss' || event === 'new') return;
    this.revision++;
    if (this.latest.length < MAX_CHANGES) this.latest.push({ db: db.index, key, event });
    if (this.uses.size > 0 && (event === 'set' || event === 'del' || event === 'expired')) this.uses.delete(key);
  }

  databaseReplaced(): void {
    this.revision++;
    this.uses.clear();
  }

  commandRan({ command, args }: Call): void {
    const { group, name } = command;
    if ((group !== 'bitmap' && name !== 'geoadd') || !command.writes || this.uses.size >= MAX_REMEMBERED_USES) return;
    this.uses.set(args[name === 'bitop' ? 2 : 1]!, group === 'bitmap' ? 'bitmap' : 'geo');
  }
}
