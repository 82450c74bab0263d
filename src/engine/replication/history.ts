import type { Bytes } from '../../resp/bytes.ts';
import { ID_DIGITS, identifier } from '../diagnostics/identity.ts';
import type { StreamPosition } from '../roles.ts';
import type { Server } from '../server.ts';
import { Backlog } from './backlog.ts';

/** Which stream of writes made this server's data, and how much of it. Equal ids and offsets mean equal data. */
export class History {
  id: string;
  offset = 0;
  /** The database that the stream last selected. */
  db = 0;
  /** The stream that this one branched from, and the first offset that the two do not share. */
  parent: { readonly id: string; readonly endOffset: number } | undefined;
  backlog: Backlog | undefined;
  private readonly server: Server;

  constructor(server: Server) {
    this.server = server;
    this.id = identifier(server, 'replication');
  }

  get parentId(): string {
    return this.parent?.id ?? '0'.repeat(ID_DIGITS);
  }

  append(bytes: Bytes): void {
    this.offset += bytes.length;
    this.backlog?.append(bytes);
    this.trim();
  }

  trim(): void {
    const { backlog, server } = this;
    backlog?.trimTo(server.settings['repl-backlog-size']);
    server.memory.backlogResized(backlog?.memoryBytes ?? 0);
  }

  keepBacklog(): void {
    this.backlog ??= new Backlog(this.offset + 1);
  }

  /** Goes on under another id. Whoever has followed the old one up to here can still resume. */
  branch(id = this.newId()): void {
    this.parent = { id: this.id, endOffset: this.offset + 1 };
    this.id = id;
  }

  /** The data may change with no record in the stream, so nobody may ever resume from it. */
  disown(): void {
    this.id = this.newId();
    this.parent = undefined;
    this.backlog = undefined;
    this.trim();
  }

  adopt({ id, offset, db }: StreamPosition): void {
    Object.assign(this, { id, offset, db, parent: undefined, backlog: new Backlog(offset + 1) });
    this.trim();
  }

  private newId(): string {
    return this.server.process.random.hex(ID_DIGITS);
  }
}
