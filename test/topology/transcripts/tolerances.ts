import type { Act, Take } from './play.ts';

type Rewrite = readonly [pattern: RegExp, replacement: string];

/** All that is blurred before two runs are compared. Each is something in which two runs of real Redis differ. */
const TOLERANCES: Record<string, readonly Rewrite[]> = {
  'lines about the machine': [
    [/^. . (WARNING Memory overcommit|WARNING.*(THP|TCP backlog)|monotonic clock).*\n/gm, ''],
  ],
  'process and client numbers': [[/(pid[ =]|-bg-|client id #)\d+/g, '$1N']],
  'the client that gave an order, but for its name, flags and command': [
    [/'id=\d+ .* name=(sentinel|)\S* .* (flags=\w+) .* (cmd=\w+) .*'/g, "'$1 $2 $3'"],
  ],
  'measured memory': [[/(created |current |peak |average )[\d.]+ (M[bB])/g, '$1N $2']],
  'clock readings and durations': [
    [/[\d.]+ (seconds|milliseconds)/g, 'N $1'],
    [/(failover before) \w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}/g, '$1 DATE'],
    [/(lag=|_seconds_ago:|_down_since_seconds:)\d+/g, '$1N'],
    [/ (0|\d{13}) (0|\d{13})( \d+ (dis)?connected)/g, ' PING PONG$3'],
  ],
  'offsets, which count heartbeats too': [
    [/(offset[:= ] ?|histlen:|request \w{40}:|Sending |second ID was |reply up to |the db \()\d+/g, '$1N'],
    [/(ROLE → +(2\) \(integer\) |5\) \(integer\) | 3\) "))\d+/g, '$1N'],
  ],
  'how many rounds two Sentinels take before the right one stands': [
    [/((?:\+new-epoch|\+vote-for-leader \w+|voted for \w+) )([4-9]|\d\d)$/gm, '$1(4 or more)'],
  ],
  'the kernel forgets the address of a connection that was reset': [
    [/Connection with replica (client id #N|127\.0\.0\.1:\d+) lost/g, 'Connection with a replica lost'],
  ],
  'whether the third Sentinel has answered when two agree': [[/#quorum [23]\/2/g, '#quorum (2 or 3)/2']],
  'counts of bus messages': [[/(cluster_stats_messages_\w+:)\d+/g, '$1N']],
  'which node first counts enough reports of a failure': [
    [/Marking node (\w+) \(\) as failing \(quorum reached\)\./g, '$1 has failed'],
    [/FAIL message received from \w+ \(\) about (\w+) \(\)/g, '$1 has failed'],
  ],
  'a dying process may accept a connection before its port closes': [
    [
      /(S \* Non blocking connect.*\n)(S # (Failed to read response|Master did not respond|Sending command to master|Error reply to PING).*\n)+/g,
      'S # Error condition on socket for SYNC: Connection refused\n',
    ],
  ],
};

/** How often a replica redials depends on how long its master is away. */
const REFUSED_ATTEMPT = /S \* Connecting to MASTER .*\n.* sync started\n((?:(?!.*onnect).*\n)*)S # .* refused\n/g;
/** These list the entries of a hash table. */
const UNORDERED = /CLUSTER (NODES|GETKEYSINSLOT)/;

/** The replies of each act, and each node's log of each act, as lines that are the same in every run. */
export function strandsOf(take: Take): Map<string, string[]> {
  const strands = new Map<string, string[]>();
  for (const act of take.acts) {
    const logs = Object.entries(act.logs).map(([port, lines]) => [`log of ${recast(port, take)}`, lines] as const);
    for (const [name, lines] of [['replies', replyLines(act, take)] as const, ...logs])
      strands.set(`${act.title}: ${name}`, numberRepeats(blur(lines, take)));
  }
  return strands;
}

function replyLines({ replies }: Act, take: Take) {
  return replies.flatMap(({ command, reply }) => {
    const lines = reply.split(/\r?\n/);
    const sortKey = (line: string) => recast(nameNodes(line, take), take);
    const ordered = UNORDERED.test(command)
      ? lines.map((line) => line.replace(/^\d+\) /, '')).sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1))
      : lines;
    return ordered.map((line) => `${command} → ${line}`);
  });
}

function blur(lines: readonly string[], take: Take) {
  let text = lines.map((line) => `${line}\n`).join('');
  for (const [pattern, replacement] of Object.values(TOLERANCES).flat()) text = text.replace(pattern, replacement);
  let attempts = 0;
  text = text.replace(REFUSED_ATTEMPT, (attempt, otherLines) => (attempts++ === 0 ? attempt : otherLines));
  return nameOtherIds(recast(nameNodes(text, take), take))
    .split('\n')
    .slice(0, -1);
}

function nameNodes(text: string, { portsById }: Take) {
  return text.replace(/\b[0-9a-f]{40}\b/g, (id) => (id in portsById ? `<${portsById[id]}>` : id));
}

/** Replication ids keep their identity, in order of appearance. Shard ids come in any order. */
function nameOtherIds(text: string) {
  const ids: string[] = [];
  return text.replace(/shard [0-9a-f]{40}/g, 'shard <id>').replace(/\b(?!0{40})[0-9a-f]{40}\b/g, (id) => {
    if (!ids.includes(id)) ids.push(id);
    return `<id ${ids.indexOf(id) + 1}>`;
  });
}

function recast(text: string, { swaps }: Take) {
  return text.replace(/\b700\d\b/g, (port) => {
    const pair = swaps.find((each) => each.includes(Number(port)));
    return pair === undefined ? port : String(pair[0] + pair[1] - Number(port));
  });
}

function numberRepeats(lines: readonly string[]) {
  const counts = new Map<string, number>();
  return lines.map((line) => {
    const count = (counts.get(line) ?? 0) + 1;
    counts.set(line, count);
    return count === 1 ? line : `${line} [${count}]`;
  });
}
