import { dumpLibraries } from '../../src/engine/scripting/library-dump.ts';
import { sha1Hex } from '../../src/engine/scripting/script.ts';
import { defaultSettings } from '../../src/engine/settings.ts';
import { isArray, type Reply } from '../../src/resp/reply.ts';
import { fingerprint, itemsOf, kindOf, type Tolerance } from '../support/tolerances.ts';
import type { Family, Generator } from './family.ts';

const BODIES = [
  'return {KEYS, ARGV}',
  "return redis.call('get', KEYS[1])",
  "return redis.pcall('llen', KEYS[1])",
  "return redis.call('append', KEYS[1], ARGV[1])",
  "local n = redis.call('rpush', KEYS[1], unpack(ARGV))\nreturn {n, redis.call('lrange', KEYS[1], 0, 3)}",
  "redis.setresp(3)\nreturn {redis.call('zrange', KEYS[1], 0, 2, 'withscores'), redis.call('exists', KEYS[1]) == 1}",
  "return {pcall(redis.call, 'incrby', KEYS[1], #ARGV)}",
  "return redis.call('hset', KEYS[1], ARGV[1], #ARGV / 3)",
  'return {cjson.encode(ARGV), cmsgpack.pack(ARGV), redis.sha1hex(ARGV[1])}',
  'return {{double = #ARGV / 4}, {map = {[1] = ARGV[1]}}, {set = {[#KEYS] = true}}, tonumber(ARGV[1])}',
  "return string.format('%5d|%q', ARGV[1], KEYS[1])",
  'return redis.error_reply(ARGV[1])',
];
const HEADERS = ['', '', '', '#!lua\n', '#!lua flags=no-writes\n', '#!lua flags=allow-oom,allow-stale\n'];

const script = (g: Generator) => g.pick(...HEADERS) + g.pick(...BODIES);
const digest = (g: Generator) => sha1Hex(g.pick(...BODIES));
const libraryName = (g: Generator) => `lib${g.int(0, 2)}`;
const functionName = (g: Generator) => `f${g.int(0, 3)}`;
const flushMode = (g: Generator) => g.maybe(g.pick('SYNC', 'ASYNC'));

function library(g: Generator) {
  const callback = `function(KEYS, ARGV) ${g.pick(...BODIES)} end`;
  const registration = g.chance(0.4)
    ? `('${functionName(g)}', ${callback})`
    : `{function_name='${functionName(g)}', callback=${callback}, flags={'no-writes'}, description='reads'}`;
  return `#!lua name=${libraryName(g)}\nredis.register_function${registration}`;
}

function inputs(g: Generator) {
  const keys = g.repeat(1, 2, () => g.key(g.pick('string', 'number', 'list', 'hash', 'zset')));
  return [keys.length, keys, g.repeat(1, 3, () => g.element())];
}

/** Redis lists libraries in the order of a hash table. */
const anyLibraryOrder: Tolerance = {
  name: 'unordered',
  accepts(ours, theirs) {
    const sorted = (reply: Reply) => (isArray(reply) ? itemsOf(reply)!.map(fingerprint).sort() : reply);
    return kindOf(ours) === kindOf(theirs) && fingerprint(sorted(ours)) === fingerprint(sorted(theirs));
  },
};

const sameLength: Tolerance = {
  name: 'same length',
  accepts: (ours, theirs) =>
    typeof ours === 'string' && typeof theirs === 'string'
      ? ours.length === theirs.length
      : fingerprint(ours) === fingerprint(theirs),
};

export const scripting: Family = {
  makers: {
    eval: (g) => [script(g), inputs(g)],
    eval_ro: (g) => [script(g), inputs(g)],
    evalsha: (g) => [digest(g), inputs(g)],
    evalsha_ro: (g) => [digest(g), inputs(g)],
    fcall: (g) => [functionName(g), inputs(g)],
    fcall_ro: (g) => [functionName(g), inputs(g)],
    'script|load': (g) => g.pick(...BODIES),
    'script|exists': (g) => g.repeat(1, 3, () => digest(g)),
    'script|flush': flushMode,
    'function|load': (g) => [g.maybe('REPLACE'), library(g)],
    'function|delete': libraryName,
    'function|flush': flushMode,
    'function|list': (g) => [g.maybe('LIBRARYNAME', g.pick('*', 'lib[01]', 'LIB2')), g.maybe('WITHCODE')],
    'function|stats': () => [],
    'function|dump': () => [],
    'function|restore': (g) => [
      dumpLibraries([{ source: library(g) }], defaultSettings()),
      g.maybe(g.pick('FLUSH', 'APPEND', 'REPLACE')),
    ],
  },
  weights: { eval: 4, fcall: 2, 'script|load': 3, 'function|load': 3 },
  tolerances: { 'function|list': anyLibraryOrder, 'function|dump': sameLength },
};
