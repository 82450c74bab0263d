import type { Reply } from '../../../resp/reply.ts';
import type { Handler, Handlers } from '../../call.ts';
import { type CommandError, err } from '../../errors.ts';
import { frequencyOf, idleSecondsOf, tracksFrequency } from '../../keyspace/usage.ts';
import type { Server } from '../../server.ts';
import { encodingOf, isSharedInteger, type Value } from '../../values/value.ts';

const SHARED_REFERENCE_COUNT = 2 ** 31 - 1;

const wrongPolicy = (cause: string): CommandError =>
  err(
    `An LFU maxmemory policy is ${cause} not tracked. Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.`,
  );

const describing =
  (describe: (server: Server, value: Value, usage: number) => Reply): Handler =>
  (call) => {
    const { db, server } = call;
    const key = call.arg(2);
    const value = db.lookup(key, 'count');
    return value === undefined ? null : describe(server, value, db.table.usage[db.table.indexOf(key)]!);
  };

export const objectHandlers: Handlers = {
  'object|encoding': describing((_, value) => encodingOf(value)),
  'object|refcount': describing((server, value) =>
    isSharedInteger(value, server.settings) ? SHARED_REFERENCE_COUNT : 1,
  ),
  'object|idletime': describing((server, _, usage) => {
    if (tracksFrequency(server)) throw wrongPolicy('selected, idle time');
    return idleSecondsOf(server, usage);
  }),
  'object|freq': describing((server, _, usage) => {
    if (!tracksFrequency(server)) throw wrongPolicy('not selected, access frequency');
    return frequencyOf(server, usage);
  }),
};
