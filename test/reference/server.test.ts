import { afterEach, beforeEach, expect, test } from 'vitest';
import { COMMANDS, resolveCommand } from '../../src/catalog/commands.ts';
import { moduleFeatureOf } from '../../src/catalog/modules.ts';
import { SETTINGS } from '../../src/engine/config/configuration.ts';
import { isError, plainReply, type Reply } from '../../src/resp/reply.ts';
import { FAMILIES } from '../families/index.ts';
import { open } from '../support/cases.ts';
import { Engine } from '../support/engine.ts';
import type { Connection } from '../support/peer.ts';
import { RealRedis } from '../support/real-redis.ts';
import { generateSequence } from '../support/sequences.ts';
import { fingerprint, itemsOf, kindOf } from '../support/tolerances.ts';

let redis: RealRedis;
let connections: Connection[];

beforeEach(async () => {
  redis = await RealRedis.start();
  connections = [await open(new Engine(), 3), await open(redis, 3)];
});
afterEach(() => redis.stop());

async function askBoth(...args: string[]) {
  for (const connection of connections) connection.send(args);
  return { ours: (await connections[0]!.receive()).reply, theirs: (await connections[1]!.receive()).reply };
}

function fieldsOf(reply: Reply): Record<string, Reply> {
  const items = itemsOf(reply)!;
  return Object.fromEntries(items.flatMap((item, at) => (at % 2 === 0 ? [[item, items[at + 1]]] : [])));
}

/** Without the prose notes of key specs, and with subcommands in a fixed order. */
function comparable(info: Reply): unknown {
  const [specs, subcommands] = itemsOf(info)!.slice(8) as [Reply, Reply];
  const nameOf = (entry: Reply) => String(itemsOf(entry)![0]);
  return [
    itemsOf(info)!.slice(0, 8),
    [kindOf(specs), kindOf(subcommands)],
    itemsOf(specs)!.map((spec) => ({ ...fieldsOf(spec), notes: undefined })),
    Object.fromEntries(itemsOf(subcommands)!.map((entry) => [nameOf(entry), comparable(entry)])),
  ];
}

test('the catalog has every core command, each as COMMAND INFO describes it', async () => {
  const list = await askBoth('COMMAND', 'LIST');
  const core = (plainReply(list.theirs) as string[]).filter((name) => moduleFeatureOf(name) === undefined);
  expect((plainReply(list.ours) as string[]).sort()).toEqual(core.sort());
  for (const { name } of COMMANDS) {
    const { ours, theirs } = await askBoth('COMMAND', 'INFO', name);
    expect.soft(comparable(itemsOf(ours)![0]!), name).toEqual(comparable(itemsOf(theirs)![0]!));
  }
});

test('COMMAND DOCS agrees on versions, groups and deprecation', async () => {
  const facts = (docs: Reply): unknown => {
    const { since, group, doc_flags, deprecated_since, subcommands = [] } = fieldsOf(docs);
    const subs = Object.entries(fieldsOf(subcommands)).map(([name, sub]) => [name, facts(sub)]);
    return { since, group, doc_flags, deprecated_since, subcommands: Object.fromEntries(subs) };
  };
  const { ours, theirs } = await askBoth('COMMAND', 'DOCS');
  const [mine, real] = [fieldsOf(ours), fieldsOf(theirs)];
  for (const { name } of COMMANDS) expect.soft(facts(mine[name]!), name).toEqual(facts(real[name]!));
});

test('generated commands have the keys, and the uses of them, that Redis finds', async () => {
  let compared = 0;
  for (const args of generateSequence(Object.values(FAMILIES), 1, 6000)) {
    if (resolveCommand(args)?.record.keys === undefined) continue;
    const { ours, theirs } = await askBoth('COMMAND', 'GETKEYSANDFLAGS', ...args);
    // Redis calls a valid PFMERGE with no sources invalid here.
    if (isError(theirs) && /^pfmerge$/i.test(args[0]!) && args.length === 2) continue;
    if (fingerprint(ours) === fingerprint(theirs)) compared++;
    // Redis reads a malformed key count more loosely here than the command does, and the command then refuses it.
    else expect.soft(isError((await askBoth(...args)).theirs), args.join(' ')).toBe(true);
  }
  expect(compared).toBeGreaterThan(3000);
});

test('every setting has the names and the default that Redis has', async () => {
  const { ours, theirs } = await askBoth(
    'CONFIG',
    'GET',
    '*',
    ...SETTINGS.filter((each) => each.hidden).map(({ name }) => name),
  );
  const ofThisServer = { port: '', dir: '' };
  expect({ ...fieldsOf(ours), ...ofThisServer }).toEqual({ ...fieldsOf(theirs), ...ofThisServer });
});

// On the real server these would act on its machine, or on this connection.
const UNSAFE_TO_TRY =
  /^(tls-|bind|oom-score-adj$|max(clients|memory-clients)|requirepass|client-|watchdog|activedefrag)/;
const TRIALS = [
  '',
  'yes',
  'NO',
  'word',
  'a b',
  '-2',
  '-1',
  '0',
  '1',
  '01',
  '64',
  '101',
  '1001',
  '65536',
  '2kb',
  '3G',
  '1.5',
  '10%',
  '1 2',
  '1 2 3',
  '2147483648',
  '9223372036854775807',
  '9223372036854775808',
  '-9223372036854775808',
];

test('every setting takes, refuses and shows values as Redis does', async () => {
  for (const { name, support } of SETTINGS) {
    if (support === 'fixed' || UNSAFE_TO_TRY.test(name)) continue;
    const initial = plainReply((await askBoth('CONFIG', 'GET', name)).theirs) as string[];
    for (const value of TRIALS) {
      const set = await askBoth('CONFIG', 'SET', name, value);
      expect.soft(set.ours, `${name} "${value}"`).toEqual(set.theirs);
      if (isError(set.theirs)) continue;
      const get = await askBoth('CONFIG', 'GET', name);
      expect.soft(get.ours, `${name} after "${value}"`).toEqual(get.theirs);
    }
    await askBoth('CONFIG', 'SET', ...initial);
  }
});

test('INFO has the sections of Redis, and only fields that Redis has, in the same order', async () => {
  await askBoth('MSET', 'a', '', 'b', 'x'.repeat(3000));
  const linesOf = (reply: Reply) => String(plainReply(reply)).split('\r\n');
  const namesOf = (reply: Reply) =>
    linesOf(reply)
      .map((line) => line.split(':')[0]!)
      .filter(Boolean);
  const { ours, theirs } = await askBoth('INFO');
  const mine = namesOf(ours);
  expect(mine).toEqual(namesOf(theirs).filter((name) => name.startsWith('#') || mine.includes(name)));
  const keys = await askBoth('INFO', 'keyspace', 'KEYSIZES');
  expect(keys.ours).toEqual(keys.theirs);
});

test('COMMAND DOCS keeps the colon in the name of an argument', async () => {
  const { ours, theirs } = await askBoth('COMMAND', 'DOCS', 'client|kill');
  const addresses = (docs: Reply) => JSON.stringify(plainReply(docs)).match(/"display_text","ip[^"]*"/g);
  expect(addresses(ours)).toEqual(addresses(theirs));
});

test.each([
  'k 0 1 x',
  'k x 1',
  'k 0 x',
  'k x 1 zz',
  'k 0 1 AUTH',
  'k 0 1 AUTH2 a',
  'k 0 1 KEYS a',
  'k -1 -1 COPY REPLACE AUTH a AUTH2 a b',
])('MIGRATE answers as Redis before any key would move: %s', async (rest) => {
  const [, port] = plainReply((await askBoth('CONFIG', 'GET', 'port')).theirs) as string[];
  await askBoth('DEL', 'k');
  const { ours, theirs } = await askBoth('MIGRATE', '127.0.0.1', port!, ...rest.split(' '));
  expect(ours).toEqual(theirs);
});
