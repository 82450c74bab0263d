import { encodeMessage, Link, type LinkEvents } from './link.ts';
import { LOOPBACK, type Member } from './member.ts';
import { type Body, type Message, PURPOSES, type Sender } from './messages.ts';
import type { ClusterNode } from './node.ts';
import { receive } from './receive.ts';

type Counts = Partial<Record<Body['type'], number>>;

/** A node's connections to the others, and its counts of what went over them. */
export class Bus implements LinkEvents {
  sent: Counts = {};
  heard: Counts = {};
  private readonly node: ClusterNode;

  constructor(node: ClusterNode) {
    this.node = node;
  }

  listen(): void {
    const { server, self } = this.node;
    server.process.listen(self.address.busPort, (socket) => new Link(socket, this));
  }

  /** The world has only one address, so nothing is found at any other. */
  dial(member: Member, onConnect: (link: Link) => void): void {
    const { ip, busPort } = member.address;
    if (ip !== LOOPBACK) return;
    const socket = this.node.server.process.connect(busPort, () => onConnect(link));
    const link: Link = new Link(socket, this, member);
    member.outbound = link;
  }

  send(link: Link | undefined, body: Body): void {
    if (link !== undefined) this.transmit(link, body, encodeMessage({ from: this.sender, body }));
  }

  broadcast(body: Body, members = this.node.roster.others): void {
    const encoded = encodeMessage({ from: this.sender, body });
    for (const { outbound, handshake } of members) {
      if (outbound !== undefined && handshake === undefined) this.transmit(outbound, body, encoded);
    }
  }

  received(link: Link, message: Message): void {
    const { node, heard } = this;
    const { type } = message.body;
    heard[type] = (heard[type] ?? 0) + 1;
    receive(node, link, message);
    node.settle();
    node.server.dispatcher.run();
  }

  garbled({ socket }: Link): void {
    this.node.log.warn(
      `Bad message length or signature received on the Cluster bus from ${LOOPBACK}:${socket.remotePort}`,
    );
  }

  closed(): void {
    this.node.ticker.hurry();
  }

  private get sender(): Sender {
    const { self, roster, replication } = this.node;
    const { configEpoch, slots } = self.head;
    const { id, port, role, master } = self;
    const { currentEpoch } = roster;
    return { id, port, role, masterId: master?.id, currentEpoch, configEpoch, offset: replication.offset, slots };
  }

  private transmit({ socket, member }: Link, { type }: Body, encoded: string): void {
    this.sent[type] = (this.sent[type] ?? 0) + 1;
    socket.send(encoded);
    if (member !== undefined && socket.reached) this.node.server.noteSent(member.port, PURPOSES[type]);
  }
}
