import { Broker } from '../pubsub/broker.ts';
import type { Link } from './link.ts';
import type { Member } from './member.ts';
import { type Heartbeat, isHeartbeat, type Message, type Sender } from './messages.ts';
import type { ClusterNode } from './node.ts';
import { considerVote } from './voting.ts';

/** Hands a message to the part of the node that it concerns. A stranger gets a pong and is otherwise not believed. */
export function receive(node: ClusterNode, link: Link, { from, body }: Message): void {
  const { roster, server } = node;
  const known = roster.find(from.id);
  const sender = known === node.self ? undefined : known;
  if (sender !== undefined) noteContact(node, link, sender, from);
  if (isHeartbeat(body)) receiveHeartbeat(node, link, sender, from, body);
  else if (sender === undefined) return;
  else if (body.type === 'fail') node.failures.hearVerdict(sender, roster.find(body.id));
  else if (body.type === 'update') node.ownership.hearUpdate(body);
  else if (body.type === 'auth-req') considerVote(node, sender, from, body.manual);
  else if (body.type === 'auth-ack') node.candidacy.countVote(sender, from.currentEpoch);
  else if (body.type === 'mfstart') node.handover.hearRequest(sender);
  else if (body.type === 'publish') server.feature(Broker).publish(body.channel, body.text);
  else if (body.type === 'publishshard') server.feature(Broker).publishToShard(body.channel, body.text);
}

function noteContact({ roster, nowMs }: ClusterNode, link: Link, sender: Member, from: Sender): void {
  if (link.member === undefined) {
    sender.inbound?.close();
    sender.inbound = link;
    link.member = sender;
  }
  sender.heardMs = nowMs;
  sender.offset = from.offset;
  if (from.currentEpoch <= roster.currentEpoch) return;
  roster.currentEpoch = from.currentEpoch;
  roster.unsaved = true;
}

function receiveHeartbeat(
  node: ClusterNode,
  link: Link,
  sender: Member | undefined,
  from: Sender,
  beat: Heartbeat,
): void {
  const { membership, heartbeats } = node;
  const dialled = link.member?.outbound === link ? link.member : undefined;
  if (beat.type !== 'pong') {
    membership.hearGreeting(sender, from, beat.type);
    heartbeats.send(link, 'pong');
  }
  if (dialled !== undefined) {
    if (!membership.identify(dialled, from)) return;
    dialled.pingMs = 0;
    dialled.pongMs = node.nowMs;
    node.failures.hearAnswer(dialled);
  }
  if (sender === undefined) return;
  if (beat.paused) node.handover.hearFinalOffset(sender);
  if (!node.ownership.hearClaim(sender, from)) return;
  membership.hearGossip(sender, beat);
}
