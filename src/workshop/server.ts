import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { joinRoute, MAX_MESSAGE_BYTES, ROOM_PATH } from '../protocol/workshop.ts';
import { isOurHost, isOurOrigin, lanAddresses, type Reach, siteUrls } from './addresses.ts';
import { CodeGate } from './code-gate.ts';
import { Connection, type Hall } from './connection.ts';
import type { Room } from './room.ts';
import type { Site } from './site.ts';

/** A full room, each with a browser's six connections for files and a few tabs. */
const MAX_SOCKETS = 6000;
const PING_EVERY_MS = 15_000;
const MAX_MISSED_PINGS = 3;
const IDLE_TIMEOUT_MS = 120_000;
const GOODBYE_MS = 1000;
const GOING_AWAY = 1001;
const WRONG_HOST = 'This room is not served under that name. The instructor can add it with --allow-host.\n';

/** Serves a room and its site on one port. */
export class WorkshopServer {
  /** The site's addresses for people, the best first. */
  urls: readonly string[] = [];
  listensAt = '';
  /** Settles once the server has stopped and the room is closed. */
  readonly ended: Promise<'stopped' | 'deleted'>;
  private readonly room: Room;
  private readonly site: Site;
  private readonly reach: Reach;
  private readonly http: Server = createServer((request, response) => this.respond(request, response));
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  private ending: 'stopped' | 'deleted' | undefined;

  constructor(room: Room, site: Site, reach: Reach) {
    this.room = room;
    this.site = site;
    this.reach = reach;
    this.http.maxConnections = MAX_SOCKETS;
    this.http.timeout = IDLE_TIMEOUT_MS;
    this.ended = new Promise((resolve) => this.http.on('close', () => resolve(this.ending!)));
  }

  async listen(port: number): Promise<void> {
    const { room, site, reach, http } = this;
    await once(http.listen(port, reach.host), 'listening');
    const own = siteUrls(reach.host, (http.address() as AddressInfo).port, lanAddresses(networkInterfaces()));
    this.listensAt = own[0]!;
    this.urls = reach.publicUrl === undefined ? own : [reach.publicUrl.href];
    const joinUrl = this.urls[0] + joinRoute(room.record.code);
    const deleteRoom = (): void => this.stop('deleted');
    const hall: Hall = { room, site, joinUrl, gate: new CodeGate(), strangers: new Set(), deleteRoom };
    http.on('upgrade', (request, socket, head) => this.upgrade(request, socket, head, hall));
    http.on('close', () => room.close());
  }

  stop(ending: 'stopped' | 'deleted'): void {
    if (this.ending !== undefined) return;
    this.ending = ending;
    if (ending === 'deleted') this.room.erase();
    this.http.close();
    this.http.closeAllConnections();
    for (const socket of this.sockets.clients) {
      socket.removeAllListeners('message');
      this.room.store.whenDurable(() => socket.close(GOING_AWAY));
      setTimeout(() => socket.terminate(), GOODBYE_MS).unref();
    }
  }

  /** A proxy may pass its path on, or strip it. That path may be named like a folder of the site. */
  private locate({ url = '' }: IncomingMessage): { name: string; query: string } {
    const [pathname = '', query = ''] = url.split('?');
    const base = this.reach.publicUrl?.pathname ?? '/';
    const passedOn = pathname.startsWith(base) && !this.site.has(pathname.slice(1));
    return { name: pathname.slice(passedOn ? base.length : 1), query };
  }

  private respond(request: IncomingMessage, response: ServerResponse): void {
    const { name, query } = this.locate(request);
    const base = this.reach.publicUrl?.pathname;
    if (!isOurHost(request.headers, this.reach))
      response.writeHead(403, { 'Content-Type': 'text/plain' }).end(WRONG_HOST);
    // The site's addresses are relative, so they need the slash.
    else if (`/${name}/` === base) response.writeHead(307, { Location: base }).end();
    else this.site.serve(name, query, request, response);
  }

  private upgrade(request: IncomingMessage, socket: Duplex, head: Buffer, hall: Hall): void {
    const refuse = (status: string, text: string): void => {
      socket.on('error', () => {});
      const headers = `Connection: close\r\nContent-Type: text/plain\r\nContent-Length: ${text.length}`;
      socket.end(`HTTP/1.1 ${status}\r\n${headers}\r\n\r\n${text}`, () => socket.destroy());
    };
    if (!isOurHost(request.headers, this.reach)) refuse('403 Forbidden', WRONG_HOST);
    else if (!isOurOrigin(request.headers, this.reach))
      refuse('403 Forbidden', "Only the room's own pages may connect. Behind a proxy, give --public-url.\n");
    else if (this.locate(request).name !== ROOM_PATH) refuse('404 Not Found', 'Not found\n');
    else {
      this.sockets.handleUpgrade(request, socket, head, (webSocket) => {
        watchPulse(webSocket);
        new Connection(webSocket, hall);
      });
    }
  }
}

/** A laptop that has left the Wi-Fi closes nothing. The pings also keep a proxy from ending a quiet connection. */
function watchPulse(socket: WebSocket): void {
  let missed = 0;
  const timer = setInterval(() => (++missed > MAX_MISSED_PINGS ? socket.terminate() : socket.ping()), PING_EVERY_MS);
  socket.on('pong', () => {
    missed = 0;
  });
  // The library answers each ping, and a page sends none, so this is someone filling memory with unread answers.
  socket.on('ping', () => socket.bufferedAmount > MAX_MESSAGE_BYTES && socket.terminate());
  socket.on('close', () => clearInterval(timer));
}
