import { expect, test } from 'vitest';
import { Random } from '../../src/world/random.ts';
import { FAMILIES } from '../families/index.ts';
import { contents } from '../support/contents.ts';
import { FULL } from '../support/full.ts';
import { type Node, Nodes } from '../support/nodes.ts';
import { generateSequence } from '../support/sequences.ts';

// Sequences bring transactions of their own. A stray DISCARD inside one would let a command block for ever.
const { server: _server, transactions: _transactions, ...DATA_FAMILIES } = FAMILIES;
const SEEDS = Array.from({ length: FULL ? 60 : 4 }, (_, at) => at + 1);
const ROUTES = ['', 'repl-rdb-channel no', 'repl-diskless-sync no'];

async function disturb(nodes: Nodes, [upstream, node]: Node[], random: Random) {
  const mishaps = [
    () => node!.run('CLIENT KILL TYPE master'),
    () => nodes.cut(upstream!, node!),
    () => nodes.heal(0),
    () => node!.restart(),
    async () => {
      await node!.run('SAVE');
      await node!.restart();
    },
    () => nodes.sleep(random.below(3000)),
  ];
  await random.pick(mishaps)();
}

test.each(SEEDS)(
  'generated commands leave a chain of replicas equal to their master, through cuts and restarts (seed %i)',
  async (seed) => {
    const random = new Random(seed);
    const nodes = new Nodes(seed);
    const conf = `${ROUTES[seed % ROUTES.length]}\nrepl-timeout 3\nrepl-ping-replica-period 1\nrdb-key-save-delay 300`;
    const master = await nodes.start(conf);
    const middle = await nodes.replicaOf(master, conf);
    const chain = [master, middle, await nodes.replicaOf(middle, conf)];
    for (let round = 0; round < 4; round++) {
      for (const args of generateSequence(Object.values(DATA_FAMILIES), random.uint32(), 200)) {
        await master.run([...args]);
        if (random.below(15) === 0) await disturb(nodes, chain.slice(random.below(2)), random);
      }
      await nodes.heal(5500);
      const expected = JSON.parse(await contents(master.server));
      for (const replica of chain.slice(1)) {
        expect(replica.server.replication!.facts.master!.link).toBe('up');
        expect(JSON.parse(await contents(replica.server))).toEqual(expected);
        expect(replica.log).not.toContain('CRITICAL');
      }
    }
  },
);
