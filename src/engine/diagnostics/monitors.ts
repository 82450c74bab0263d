import { status } from '../../resp/reply.ts';
import { quoteBytes } from '../../resp/split.ts';
import type { Call } from '../call.ts';
import type { Client } from '../client.ts';
import type { Observer } from '../observer.ts';
import { redacted } from '../redaction.ts';
import type { Server } from '../server.ts';

/** The Unix time, as seconds and microseconds. */
export function preciseTime({ nowMs, process }: Server): [seconds: number, microseconds: number] {
  return [Math.floor(nowMs / 1000), (nowMs % 1000) * 1000 + Math.floor(process.clock.nowUs % 1000)];
}

/** Shows every command to the clients that sent `MONITOR`. */
export class Monitors implements Observer {
  private readonly server: Server;
  private readonly clients = new Set<Client>();
  /** A script's commands finish before the script does, but are shown after it. */
  private scriptLines: string[] = [];

  constructor(server: Server) {
    this.server = server;
  }

  add(client: Client): void {
    client.monitoring = true;
    this.clients.add(client);
    this.server.observe(this, true);
  }

  clientReset(client: Client): void {
    client.monitoring = false;
    this.clients.delete(client);
    this.server.observe(this, this.clients.size > 0);
  }

  commandBlocked(call: Call): void {
    this.show(call);
  }

  commandRan(call: Call): void {
    // A command that waited was shown when it arrived.
    if (call.client.blocked === undefined) this.show(call);
  }

  private show({ client, command, args }: Call): void {
    if (command.flags.has('admin')) return;
    const [seconds, microseconds] = preciseTime(this.server);
    const source = `${client.db.index} ${client.socket === undefined ? 'lua' : client.address}`;
    const words = redacted(command, args).map(quoteBytes).join(' ');
    const line = `${seconds}.${String(microseconds).padStart(6, '0')} [${source}] ${words}`;
    if (client.socket === undefined) {
      this.scriptLines.push(line);
      return;
    }
    for (const text of [line].concat(this.scriptLines)) for (const monitor of this.clients) monitor.push(status(text));
    this.scriptLines = [];
  }
}
