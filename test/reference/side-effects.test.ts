import { expect, test } from 'vitest';
import { resolveCommand } from '../../src/catalog/commands.ts';
import { plainReply } from '../../src/resp/reply.ts';
import { chosenFamilies } from '../families/index.ts';
import { open } from '../support/cases.ts';
import { Engine } from '../support/engine.ts';
import type { Peer } from '../support/peer.ts';
import { RealRedis } from '../support/real-redis.ts';
import { generateSequence } from '../support/sequences.ts';

const LENGTH = 5000;
const SEEDS = Array.from({ length: Number(process.env.ROUNDS ?? 3) }, (_, at) => Number(process.env.SEED ?? 1) + at);
const END = ['PUBLISH', '__keyspace@end', ''];

/** Runs commands, and tells for each transaction or lone command which events it published. */
async function eventsOn(peer: Peer, commands: string[][]) {
  const [writer, listener] = [await open(peer, 2), await open(peer, 2)];
  const ask = async (args: string[]) => {
    writer.send(args);
    return plainReply((await writer.receive()).reply);
  };
  await ask(['CONFIG', 'SET', 'notify-keyspace-events', 'KAn']);
  listener.send(['PSUBSCRIBE', '__keyspace@*']);
  await listener.receive();
  const steps: { commands: string; events: string[] }[] = [];
  let batch: string[] = [];
  for (const args of commands) {
    await ask(args);
    batch.push(args.join(' ').slice(0, 200));
    if (batch[0] === 'MULTI' && !/^(exec|discard)$/.test(resolveCommand(args)?.name ?? '')) continue;
    await ask(END);
    const events: string[] = [];
    for (;;) {
      const [, , channel, event] = plainReply((await listener.receive()).reply) as string[];
      if (channel === END[1]) break;
      events.push(`${channel!.slice('__keyspace@'.length)} ${event}`);
    }
    steps.push({ commands: batch.join('; '), events });
    batch = [];
  }
  const stats = String(await ask(['INFO', 'commandstats', 'errorstats']));
  await peer.stop();
  return {
    steps,
    counts: stats
      .replace(/usec=\d+,usec_per_call=[\d.]+,/g, '')
      .split('\r\n')
      .sort(),
  };
}

test.each(SEEDS)('generated commands are announced and counted as Redis does it (seed %i)', async (seed) => {
  const commands = generateSequence(chosenFamilies(), seed, LENGTH);
  const ours = await eventsOn(new Engine({ seed, epochMs: Date.now() }), commands);
  const theirs = await eventsOn(await RealRedis.start(), commands);
  const differences = theirs.steps.flatMap(({ commands, events }, at) => {
    const mine = ours.steps[at]!.events;
    return String(mine) === String(events) ? [] : `${commands}: ours [${mine}] but Redis [${events}]`;
  });
  expect.soft(differences).toEqual([]);
  expect.soft(ours.counts).toEqual(theirs.counts);
  expect(theirs.steps.filter(({ events }) => events.length > 0).length).toBeGreaterThan(100);
});
