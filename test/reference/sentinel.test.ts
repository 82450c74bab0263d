import { expect, test } from 'vitest';
import { FULL } from '../support/full.ts';
import { words } from '../support/peer.ts';
import { freePort, RedisHost, TcpConnection } from '../support/real-redis.ts';
import { inOneLine, LONELY_CONF, SENTINEL_CASES } from '../support/sentinel-cases.ts';
import { SENTINEL_SCENARIOS } from '../support/sentinel-scenarios.ts';
import { RealStage } from '../topology/real-stage.ts';
import { SimulatedStage } from '../topology/simulated-stage.ts';
import type { Stage } from '../topology/stage.ts';

test('a real Sentinel gives the replies that ours is held to', async () => {
  const [host, port] = [new RedisHost(), await freePort()];
  host.writeConf(`port ${port}\n${LONELY_CONF}`);
  try {
    expect(await host.start(['redis.conf', '--sentinel'])).toBe(true);
    const connection = new TcpConnection(port);
    for (const [line, reply] of SENTINEL_CASES) {
      connection.send(words(line));
      expect.soft(inOneLine((await connection.receive()).raw), line).toBe(reply);
    }
  } finally {
    await host.remove();
  }
});

test('a Sentinel has the same commands as a real one, with the same facts', async () => {
  const commandsOn = async (stage: Stage) => {
    await stage.start(7004, LONELY_CONF);
    const names = ((await stage.ask(7004, 'COMMAND LIST')) as string[]).sort();
    const entries = (await stage.ask(7004, ['COMMAND', 'INFO', ...names])) as unknown[][];
    return entries.map((entry) => entry.slice(0, 8));
  };
  expect(await commandsOn(new SimulatedStage())).toEqual(await RealStage.with(commandsOn));
});

// Each takes up to half a minute of waiting.
test.runIf(FULL).concurrent.each(Object.entries(SENTINEL_SCENARIOS))('on real Redis, %s', (_, scenario) =>
  RealStage.with(scenario),
);
