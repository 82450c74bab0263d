import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { OK, type Reply } from '../../resp/reply.ts';
import { type Call, NO_REPLY } from '../call.ts';
import { err, excerpt, syntaxError } from '../errors.ts';
import { integerArgument, parseInt64, rangedArgument } from '../syntax/integers.ts';
import type { Replica } from './replica.ts';
import { Replication } from './replication.ts';

const MAX_ADDRESS_BYTES = 255;
const CAPABILITIES = ['eof', 'psync2', 'rdb-channel-repl'];

/** What the two ends of a link tell each other, apart from the data. */
export function replconf(call: Call): Reply {
  const { server, client, args } = call;
  const replication = server.feature(Replication);
  if (args.length % 2 === 0) throw syntaxError();
  for (let at = 1; at < args.length; at += 2) {
    const option = asciiLower(args[at]!);
    if (option === 'getack') replication.link?.acknowledge();
    else if (option !== 'ack') configure(replication, replication.replicas.of(client), args[at]!, args[at + 1]!);
    else if (client.link === 'replica') acknowledge(replication, call, args.slice(at + 1));
    if (option === 'ack' || option === 'getack') return NO_REPLY;
  }
  return OK;
}

function acknowledge(replication: Replication, { client }: Call, [offset, word = '', synced = '']: Bytes[]): void {
  const { replicas } = replication;
  const syncedOffset = asciiLower(word) === 'fack' ? parseInt64(synced) : undefined;
  replicas.acknowledge(replicas.of(client), Number(parseInt64(offset!) ?? 0), Number(syncedOffset ?? -1));
  replication.review();
}

function configure({ replicas }: Replication, replica: Replica, option: Bytes, value: Bytes): void {
  switch (asciiLower(option)) {
    case 'listening-port':
      replica.port = integerArgument(value);
      return;
    case 'ip-address':
      if (value.length > MAX_ADDRESS_BYTES) {
        throw err(`REPLCONF ip-address provided by replica instance is too long: ${value.length} bytes`);
      }
      replica.ip = value;
      return;
    case 'capa':
      if (CAPABILITIES.includes(asciiLower(value))) replica.capabilities.add(asciiLower(value));
      return;
    case 'rdb-only':
      replica.wantsOnlySnapshot = rangedArgument(value, 0, 1) === 1;
      return;
    case 'rdb-channel':
      // `main-ch-client-id` says the same, and for whom.
      rangedArgument(value, 0, 1);
      return;
    case 'main-ch-client-id': {
      const id = integerArgument(value);
      replica.owner = replicas.attached.find(({ client, stage }) => client.id === id && stage === 'referred');
      if (replica.owner === undefined) throw err(`Unrecognized RDB client id: ${id}`);
      replica.ip = replica.owner.ip;
      return;
    }
    case 'rdb-filter-only':
      replica.filter = snapshotFilter(value);
      return;
    default:
      throw err(`Unrecognized REPLCONF option: ${excerpt(option)}`);
  }
}

function snapshotFilter(value: Bytes): string[] {
  const kinds = value.split(' ').filter((word) => word !== '');
  const unknown = kinds.find((kind) => asciiLower(kind) !== 'functions');
  if (unknown !== undefined) throw err(`Unsupported rdb-filter-only option: ${excerpt(unknown)}`);
  return kinds;
}
