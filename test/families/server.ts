import { byLeaf, shapeOnly, unordered } from '../support/tolerances.ts';
import type { Family, Generator } from './family.ts';

// Only what leaves the connection and the other families' commands as they were. The rest is in test/cases.
const SETTINGS: Record<string, string[]> = {
  appendfsync: ['always', 'NO', 'sometimes'],
  'repl-timeout': ['1', '60', '0'],
  'slave-priority': ['0', '50'],
  'replica-read-only': ['yes', 'No'],
  'auto-aof-rewrite-min-size': ['1k', '1KB', '5mb', '1g', '7'],
  'shutdown-on-sigint': ['default', 'now force', 'save nosave'],
  'acl-pubsub-default': ['allchannels', 'resetchannels'],
  'latency-tracking-info-percentiles': ['', '50 99.50', '101'],
};
const SETTING_NAMES = Object.keys(SETTINGS);

const PERMISSIONS =
  `allkeys resetkeys ~* ~a* ~b %R~a* %W~a* %R~b %w~c %RW~* allchannels resetchannels &a* &b &* +@all -@all
  allcommands nocommands +@read -@read +@write +@pubsub -@dangerous +@string +get -get +SET -set +config -config +config|get
  -config|set +select|0 +select|1 -select +sort +nosuch +@nosuch`.split(/\s+/);
const ACCOUNT_RULES = [
  'on',
  'off',
  'nopass',
  'resetpass',
  '>a',
  '>b',
  '<a',
  'reset',
  'clearselectors',
  'skip-sanitize-payload',
  `#${'0'.repeat(64)}`,
  `!${'0'.repeat(64)}`,
];

const user = (g: Generator) => g.pick('reader', 'writer', 'Admin');
const name = (g: Generator) => g.pick('a', 'ab', 'a*', 'b', 'c');
const permission = (g: Generator) => g.random.pick(PERMISSIONS);

function rule(g: Generator) {
  if (g.chance(0.85)) return g.chance(0.8) ? permission(g) : g.random.pick(ACCOUNT_RULES);
  const words = [`(${permission(g)}`, permission(g), `${permission(g)})`];
  return g.chance(0.5) ? words : words.join(' ');
}

function attempt(g: Generator) {
  return g.pick(
    ['GET', name(g)],
    ['SET', name(g), 'v', g.maybe('GET')],
    ['STRLEN', name(g)],
    ['COPY', name(g), name(g)],
    ['LPOP', name(g)],
    ['SORT', name(g), g.maybe('STORE', name(g))],
    ['BITFIELD', name(g), g.pick(['GET', 'u8', 0], ['SET', 'u8', 0, 1])],
    ['EVAL', 'return 1', 1, name(g)],
    ['SELECT', g.int(0, 2)],
    ['CONFIG', g.pick('GET', 'SET'), 'hz', 10],
    ['AUTH', 'x'],
    [g.pick('PUBLISH', 'SPUBLISH', 'SUBSCRIBE', 'PSUBSCRIBE', 'UNSUBSCRIBE'), name(g), name(g)],
  );
}

export const server: Family = {
  makers: {
    ping: (g) => g.maybe(g.element()),
    echo: (g) => g.element(),
    time: () => [],
    publish: (g) => [g.element(), g.element()],
    'pubsub|numsub': (g) => g.repeat(0, 2, () => g.element()),
    'client|setname': (g) => g.element(),
    'client|getname': () => [],
    'config|get': (g) => g.repeat(1, 2, () => g.pick(...SETTING_NAMES, 'repl-ping-*', 'APPENDF*', 'nothing')),
    'config|set': (g) =>
      g.repeat(1, 2, () => {
        const setting = g.random.pick(SETTING_NAMES);
        return [setting, g.random.pick(SETTINGS[setting]!)];
      }),
    'acl|setuser': (g) => [user(g), g.repeat(0, 4, () => rule(g))],
    'acl|getuser': user,
    'acl|dryrun': (g) => [user(g), attempt(g)],
    'acl|deluser': (g) => (g.chance(0.2) ? user(g) : 'nobody'),
    'acl|list': () => [],
    'command|getkeysandflags': attempt,
  },
  // Two servers differ in their port and folder. Redis finds keys by a malformed count that EVAL itself refuses.
  admits: (args) => !(args[0] === 'config' && args.includes('*')) && !args.includes('EVAL'),
  weights: { 'acl|setuser': 2, 'acl|dryrun': 2 },
  tolerances: {
    time: shapeOnly,
    'config|get': unordered(2),
    'acl|genpass': byLeaf('same length', (ours, theirs) => String(ours).length === String(theirs).length),
    // The model takes the average of what chance decides in Redis, such as a skiplist's levels.
    'memory|usage': byLeaf('within 10%', (ours, theirs) => Math.abs(Number(ours) / Number(theirs) - 1) <= 0.1),
    'pubsub|channels': unordered(),
    'pubsub|shardchannels': unordered(),
    'command|list': unordered(),
  },
};
