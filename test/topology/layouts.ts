import type { Stage } from './stage.ts';

export const DATA_PORTS = [7001, 7002, 7003];
export const SENTINEL_PORTS = [7004, 7005, 7006];
export const ALL_PORTS = [...DATA_PORTS, ...SENTINEL_PORTS];
const SLOT_RANGES = ['0 5460', '5461 10922', '10923 16383'];

export async function untilOnline(stage: Stage, master: number, replicas: number) {
  // WAIT alone would be content with a replica that has yet to be sent its stream.
  await stage.until(`${master} streams to ${replicas} replicas`, async () => {
    const info = String(await stage.ask(master, 'INFO replication'));
    return (
      info.match(/state=online/g)?.length === replicas && (await stage.ask(master, `WAIT ${replicas} 50`)) === replicas
    );
  });
}

/** Master 7001, and the others as its replicas. The first sync is not delayed; later ones are, as `conf` says. */
export async function startReplicated(stage: Stage, conf = 'save ""', ports = DATA_PORTS) {
  await stage.start(7001, conf);
  await withPromptSync(stage, [7001], async () => {
    for (const port of ports.slice(1)) await stage.start(port, `${conf}\nreplicaof 127.0.0.1 7001`);
    await untilOnline(stage, 7001, ports.length - 1);
  });
}

export async function startSentinels(
  stage: Stage,
  { quorum = 2, downAfterMs = 5000, failoverTimeoutMs = 15_000 } = {},
) {
  const conf = [
    `sentinel monitor mymaster 127.0.0.1 7001 ${quorum}`,
    `sentinel down-after-milliseconds mymaster ${downAfterMs}`,
    `sentinel failover-timeout mymaster ${failoverTimeoutMs}`,
  ];
  for (const port of SENTINEL_PORTS) await stage.start(port, conf.join('\n'));
  await stage.untilEach(SENTINEL_PORTS, 'knows everyone', async (port) =>
    /status=ok.*slaves=2,sentinels=3/.test(String(await stage.ask(port, 'INFO sentinel'))),
  );
}

export async function startClusterNodes(stage: Stage, conf = 'save ""', ports = ALL_PORTS) {
  for (const port of ports) await stage.start(port, `cluster-enabled yes\n${conf}`);
}

/** Does what `redis-cli --cluster create` does, with 7004 to 7006 as the replicas of 7001 to 7003. Gives the ids. */
export async function formCluster(stage: Stage) {
  const ids = new Map<number, string>();
  for (const [index, port] of ALL_PORTS.entries()) {
    ids.set(port, String(await stage.ask(port, 'CLUSTER MYID')));
    if (index < 3) await demand(stage, port, `CLUSTER ADDSLOTSRANGE ${SLOT_RANGES[index]}`);
    await demand(stage, port, `CLUSTER SET-CONFIG-EPOCH ${index + 1}`);
  }
  for (const port of ALL_PORTS.slice(1)) await demand(stage, port, 'CLUSTER MEET 127.0.0.1 7001');
  await untilNodesShow(stage, / master .* connected/g, 6);
  await withPromptSync(stage, DATA_PORTS, async () => {
    for (const port of DATA_PORTS) await demand(stage, port + 3, `CLUSTER REPLICATE ${ids.get(port)}`);
    for (const port of DATA_PORTS) await untilOnline(stage, port, 1);
  });
  await untilNodesShow(stage, /slave /g, 3);
  await untilClusterIs(stage, 'ok');
  return ids;
}

export function untilClusterIs(stage: Stage, state: 'ok' | 'fail', ports = ALL_PORTS) {
  const holds = async (port: number) => (await stage.info(port, 'CLUSTER INFO')).cluster_state === state;
  return stage.untilEach(ports, `finds the cluster ${state}`, holds);
}

export function untilNodesShow(stage: Stage, pattern: RegExp, times: number, ports = ALL_PORTS) {
  return stage.untilEach(ports, `shows ${pattern} ${times} times`, async (port) => {
    const nodes = String(await stage.ask(port, 'CLUSTER NODES')).replace('myself,', '');
    return (nodes.match(pattern)?.length ?? 0) === times;
  });
}

export async function demand(stage: Stage, port: number, command: string) {
  const reply = await stage.ask(port, command);
  if (reply !== 'OK') throw new Error(`${port} answered ${command} with ${reply}`);
}

export async function withPromptSync(stage: Stage, masters: readonly number[], sync: () => Promise<void>) {
  const [, delay] = (await stage.ask(masters[0]!, 'CONFIG GET repl-diskless-sync-delay')) as string[];
  for (const port of masters) await demand(stage, port, 'CONFIG SET repl-diskless-sync-delay 0');
  await sync();
  for (const port of masters) await demand(stage, port, `CONFIG SET repl-diskless-sync-delay ${delay}`);
}
