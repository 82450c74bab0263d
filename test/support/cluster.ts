import type { ClusterFacts } from '../../src/engine/node-facts.ts';
import { encodeCommand, encodeReply } from '../../src/resp/encode.ts';
import { isArray, type PlainReply, plainReply, type Reply } from '../../src/resp/reply.ts';
import { ReplyDecoder } from '../../src/resp/reply-decoder.ts';
import { ALL_PORTS, demand, formCluster, startClusterNodes, untilClusterIs, untilOnline } from '../topology/layouts.ts';
import { SimulatedStage } from '../topology/simulated-stage.ts';
import type { Stage } from '../topology/stage.ts';
import { words } from './peer.ts';

/**
 * Plays test/fixtures/cluster-replies.txt, and gives it back with this stage's replies. A line is `port command => reply`,
 * with `|` for a line break and `<7001>` for a node's id. A line that starts with `#` may name a step below.
 */
export async function playClusterReplies(stage: Stage, script: string) {
  await startClusterNodes(stage, 'save ""\ncluster-node-timeout 2000');
  const ids = new Map<number, string>();
  for (const port of ALL_PORTS) ids.set(port, String(await stage.ask(port, 'CLUSTER MYID')));
  const played: string[] = [];
  for (const line of script.split('\n')) {
    const [, port, command] = /^(\d+) (.*?)(?: => .*)?$/.exec(line) ?? [];
    if (command === undefined) {
      await STEPS[line]?.(stage);
      played.push(line);
      continue;
    }
    const args = words(command.replace(/<(\d+)>/g, (_, named) => ids.get(Number(named))!));
    const reply = await stage.send(Number(port), args);
    played.push(
      `${port} ${command} => ${command.startsWith('HELLO') ? '' : normalised(reply!, ids, command)}`
        .trimEnd()
        .replace(/ =>$/, ''),
    );
  }
  return played.join('\n');
}

const STEPS: Record<string, (stage: Stage) => Promise<unknown>> = {
  '# The cluster forms': async (stage) => {
    await formCluster(stage);
    for (const [port, key] of [
      [7001, 'bar'],
      [7002, 'c'],
      [7003, 'foo'],
    ] as const) {
      await stage.ask(port, `SET ${key} 1`);
      await untilOnline(stage, port, 1);
    }
    await stage.until('7001 offers all replicas', async () =>
      ((await stage.ask(7001, 'CLUSTER SLOTS')) as unknown[][]).every((range) => range.length === 4),
    );
  },
  '# The news spreads': (stage) =>
    stage.untilEach(ALL_PORTS, 'has heard', async (port) =>
      / 5061 5461-10922/.test(String(await stage.ask(port, 'CLUSTER NODES'))),
    ),
  '# 7002 hears the hostname': (stage) =>
    stage.until('7002 has heard', async () => String(await stage.ask(7002, 'CLUSTER NODES')).includes(',one.example')),
  '# 7003 and its replica die': async (stage) => {
    await stage.kill(7003, 7006);
    await untilClusterIs(stage, 'fail', [7001, 7002, 7004, 7005]);
  },
};

/** Without what differs from run to run: ids, times, offsets, message counts and the order of hash tables. */
function normalised(reply: Reply, ids: Map<number, string>, command: string) {
  const plain = (each: Reply) => {
    let text = encodeReply(each, 3).replaceAll('\r\n', '|');
    for (const [port, id] of ids) text = text.replaceAll(id, `<${port}>`);
    return text
      .replace(/(replication-offset\||create-time\|):\d+/g, '$1:N')
      .replace(/cluster_stats_messages_\w+_(sent|received):\d+\|/g, '')
      .replace(/(messages_\w+:)\d+/g, '$1N')
      .replace(/ (0|\d{13}) (0|\d{13}) (\d+ \w*connected)/g, ' T T $3')
      .replace(/[$=]\d{2,}\|(txt:)?(?=cluster_state|<\d+> )/g, (header) => header.replace(/\d+/, 'N'));
  };
  if (command === 'CLUSTER NODES') {
    const [header, lines] = plain(reply).split(/(?<=^[^<]*)(?=<)/);
    return header + lines!.split('\n').slice(0, -1).sort().join(';');
  }
  const unordered = /^CLUSTER (SHARDS|LINKS|GETKEYSINSLOT)/.test(command) && isArray(reply);
  return unordered ? `*${reply.length}|${reply.map(plain).sort().join('')}` : plain(reply);
}

/** Our servers as a cluster, with a view of what each believes. */
export class SimulatedCluster extends SimulatedStage {
  ids = new Map<number, string>();

  /** Masters 7001 to 7003, and their replicas 7004 to 7006. */
  static async formed({ seed = 1, timeoutMs = 2000, conf = '' } = {}) {
    const cluster = new SimulatedCluster(seed);
    await startClusterNodes(cluster, settingsFor(timeoutMs, conf));
    cluster.ids = await formCluster(cluster);
    return cluster;
  }

  /** Starts one more node and introduces it. */
  async join(port: number, replicaOf?: number) {
    const { settings } = this.servers.get(7002)!;
    await startClusterNodes(this, settingsFor(settings['cluster-node-timeout'], ''), [port]);
    this.ids.set(port, this.facts(port).id);
    await demand(this, port, 'CLUSTER MEET 127.0.0.1 7002');
    await this.untilEach([...this.ids.keys()], 'knows all', (each) => this.facts(each).nodes.length === this.ids.size);
    if (replicaOf === undefined) return;
    await demand(this, port, `CLUSTER REPLICATE ${this.ids.get(replicaOf)}`);
    await this.sleep(settings['cluster-node-timeout']);
  }

  facts(port: number) {
    return this.servers.get(port)!.mode!.facts as ClusterFacts;
  }

  /** What `viewer` believes of `port`. */
  view(viewer: number, port = viewer) {
    return this.facts(viewer).nodes.find((node) => node.port === port)!;
  }

  untilMaster(port: number) {
    return this.until(`${port} is a master`, () => this.view(port).role === 'master');
  }

  isolate(...ports: number[]) {
    for (const port of ports) {
      for (const other of this.servers.keys()) if (!ports.includes(other)) this.cut(port, other);
    }
  }

  cut(a: number, b: number) {
    this.world.network.partition(String(a), String(b));
  }

  logged(port: number, pattern: RegExp) {
    return this.log(port).filter(({ text }) => pattern.test(text));
  }

  /** A connection whose replies pile up as time passes. */
  listener(port: number, ...lines: string[]) {
    const socket = this.world.spawn('listener').connect(port);
    const decoder = new ReplyDecoder();
    const replies: PlainReply[] = [];
    socket.onData = (bytes) => {
      decoder.feed(bytes);
      for (let reply = decoder.next(); reply !== undefined; reply = decoder.next()) replies.push(plainReply(reply));
    };
    socket.send(lines.map((line) => encodeCommand(words(line))).join(''));
    return replies;
  }

  async openSlot(slot: number, from: number, to: number) {
    await demand(this, to, `CLUSTER SETSLOT ${slot} IMPORTING ${this.ids.get(from)}`);
    await demand(this, from, `CLUSTER SETSLOT ${slot} MIGRATING ${this.ids.get(to)}`);
  }

  /** Only the target is told that the move is over. */
  async moveSlot(slot: number, from: number, to: number, { withKeys = true } = {}) {
    await this.openSlot(slot, from, to);
    const keys = (await this.ask(from, `CLUSTER GETKEYSINSLOT ${slot} 1000`)) as string[];
    if (withKeys) await this.ask(from, ['MIGRATE', '127.0.0.1', `${to}`, '', '0', '1000', 'KEYS', ...keys]);
    await demand(this, to, `CLUSTER SETSLOT ${slot} NODE ${this.ids.get(to)}`);
    await this.sleep(200);
  }
}

const settingsFor = (timeoutMs: number, conf: string) =>
  `save ""\nrepl-diskless-sync-delay 0\ncluster-node-timeout ${timeoutMs}\n${conf}`;
