import type { Bytes } from '../../../resp/bytes.ts';
import { push } from '../../../resp/reply.ts';
import { type Call, type Handler, type Handlers, NO_REPLY } from '../../call.ts';
import { err, subcommandError } from '../../errors.ts';
import { Broker, type TopicKind } from '../../pubsub/broker.ts';
import { compileGlob } from '../../syntax/glob.ts';

/** Shard channels are counted apart from the other two kinds. */
function confirm({ server, client, command }: Call, kind: TopicKind, name: Bytes | null): void {
  const shards = server.feature(Broker).topicsOf(client, 'shard').size;
  client.pushNow(push([command.name, name, kind === 'shard' ? shards : client.subscriptions - shards]));
}

const subscribe =
  (kind: TopicKind): Handler =>
  (call) => {
    if (call.nested && kind === 'shard') throw err("SSUBSCRIBE isn't allowed for a DENY BLOCKING client");
    for (const name of call.args.slice(1)) {
      call.server.feature(Broker).subscribe(call.client, kind, name);
      confirm(call, kind, name);
    }
    return NO_REPLY;
  };

const unsubscribe =
  (kind: TopicKind): Handler =>
  (call) => {
    const broker = call.server.feature(Broker);
    const names = call.args.length > 1 ? call.args.slice(1) : [...broker.topicsOf(call.client, kind)];
    for (const name of names) {
      broker.unsubscribe(call.client, kind, name);
      confirm(call, kind, name);
    }
    if (names.length === 0) confirm(call, kind, null);
    return NO_REPLY;
  };

const publish =
  (kind: 'channel' | 'shard'): Handler =>
  (call) => {
    const broker = call.server.feature(Broker);
    const [channel, message] = [call.arg(1), call.arg(2)];
    const copies = kind === 'shard' ? broker.publishToShard(channel, message) : broker.publish(channel, message);
    call.work += copies + (kind === 'shard' ? 0 : broker.listeners.pattern.size);
    return copies;
  };

const listChannels =
  (kind: TopicKind): Handler =>
  (call) => {
    const { server, args } = call;
    if (args.length > 3) throw subcommandError(args);
    const names = [...server.feature(Broker).listeners[kind].keys()];
    call.work += names.length;
    return args[2] === undefined ? names : names.filter(compileGlob(args[2]));
  };

const countListeners =
  (kind: TopicKind): Handler =>
  ({ server, args }) =>
    args.slice(2).flatMap((name) => [name, server.feature(Broker).listeners[kind].get(name)?.size ?? 0]);

export const handlers: Handlers = {
  subscribe: subscribe('channel'),
  psubscribe: subscribe('pattern'),
  ssubscribe: subscribe('shard'),
  unsubscribe: unsubscribe('channel'),
  punsubscribe: unsubscribe('pattern'),
  sunsubscribe: unsubscribe('shard'),
  publish: publish('channel'),
  spublish: publish('shard'),
  'pubsub|channels': listChannels('channel'),
  'pubsub|shardchannels': listChannels('shard'),
  'pubsub|numsub': countListeners('channel'),
  'pubsub|shardnumsub': countListeners('shard'),
  'pubsub|numpat': ({ server }) => server.feature(Broker).listeners.pattern.size,
};
