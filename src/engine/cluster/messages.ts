import type { Bytes } from '../../resp/bytes.ts';
import type { PeerMessage } from '../node-facts.ts';
import type { Address, Health, Member } from './member.ts';
import type { Slots } from './ranges.ts';

/** What every message says of its sender. A replica gives its master's slots and epoch. */
export interface Sender {
  readonly id: string;
  readonly port: number;
  readonly masterId?: string | undefined;
  readonly role: Member['role'];
  readonly currentEpoch: number;
  readonly configEpoch: number;
  readonly offset: number;
  readonly slots: Slots;
}

/** What the sender believes of a third node. */
export interface Rumour {
  readonly id: string;
  readonly address: Address;
  readonly role: Member['role'];
  readonly health: Health;
  readonly pongMs: number;
}

export interface Heartbeat {
  readonly type: 'ping' | 'pong' | 'meet';
  readonly shardId: string;
  readonly hostname: string;
  readonly nickname: string;
  readonly neverFailsOver: boolean;
  /** A master that has stopped writing for a manual failover, so that its offset is final. */
  readonly paused: boolean;
  readonly rumours: readonly Rumour[];
  readonly forgotten: readonly (readonly [id: string, forMs: number])[];
}

export interface Update {
  readonly type: 'update';
  readonly id: string;
  readonly configEpoch: number;
  readonly slots: Slots;
}

export type Body =
  | Heartbeat
  | Update
  | { readonly type: 'fail'; readonly id: string }
  | { readonly type: 'publish' | 'publishshard'; readonly channel: Bytes; readonly text: Bytes }
  | { readonly type: 'auth-req'; readonly manual: boolean }
  | { readonly type: 'auth-ack' | 'mfstart' };

export interface Message {
  readonly from: Sender;
  readonly body: Body;
}

/** Under the names, and in the order, of `CLUSTER INFO`. */
export const PURPOSES: Readonly<Record<Body['type'], PeerMessage>> = {
  ping: 'heartbeat',
  pong: 'heartbeat',
  meet: 'heartbeat',
  fail: 'alarm',
  publish: 'write',
  'auth-req': 'vote-request',
  'auth-ack': 'vote',
  update: 'order',
  mfstart: 'order',
  publishshard: 'write',
};

export const isHeartbeat = (body: Body): body is Heartbeat => PURPOSES[body.type] === 'heartbeat';
