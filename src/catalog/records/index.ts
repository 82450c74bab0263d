import type { CommandRecord, Group } from '../record.ts';
import { BITMAP } from './bitmap.ts';
import { CLUSTER } from './cluster.ts';
import { CONNECTION } from './connection.ts';
import { GENERIC } from './generic.ts';
import { GEO } from './geo.ts';
import { HASH } from './hash.ts';
import { HYPERLOGLOG } from './hyperloglog.ts';
import { LIST } from './list.ts';
import { PUBSUB } from './pubsub.ts';
import { SCRIPTING } from './scripting.ts';
import { SENTINEL } from './sentinel.ts';
import { SERVER } from './server.ts';
import { SET } from './set.ts';
import { SORTED_SET } from './sorted-set.ts';
import { STREAM } from './stream.ts';
import { STRING } from './string.ts';
import { TRANSACTIONS } from './transactions.ts';

export const RECORDS: Record<Group, readonly CommandRecord[]> = {
  bitmap: BITMAP,
  cluster: CLUSTER,
  connection: CONNECTION,
  generic: GENERIC,
  geo: GEO,
  hash: HASH,
  hyperloglog: HYPERLOGLOG,
  list: LIST,
  pubsub: PUBSUB,
  scripting: SCRIPTING,
  sentinel: SENTINEL,
  server: SERVER,
  set: SET,
  'sorted-set': SORTED_SET,
  stream: STREAM,
  string: STRING,
  transactions: TRANSACTIONS,
};
