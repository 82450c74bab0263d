import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Lab } from '../../src/lab/lab.ts';
import { playgroundScenario } from '../../src/lab/scenario.ts';
import type { Topology } from '../../src/lab/topology.ts';
import { viewEvents } from '../../src/lab/views/events.ts';
import { lastKeyIn } from '../../src/lab/views/last-key.ts';
import { viewSlots } from '../../src/lab/views/slots.ts';
import { viewTopology } from '../../src/lab/views/topology.ts';
import { STARTERS } from '../../src/ui/playground/starters.ts';
import { readProgressFile } from '../../src/ui/storage/progress-file.ts';
import { decodeShared, encodeShared } from '../../src/ui/storage/share-link.ts';
import { playgroundPlace } from '../../src/ui/storage/work.ts';
import { plainWords } from '../../src/ui/topology/event-words.ts';
import { type Box, curveOf, planOf, pointOn } from '../../src/ui/topology/layout.ts';
import { rewindMsOf, rowsOf } from '../../src/ui/topology/rows.ts';
import { sceneOf, type Viewpoint } from '../../src/ui/topology/scene.ts';

async function labAfter(topology: Topology, ...lines: string[]) {
  const lab = await Lab.start(playgroundScenario(7, 1_800_000_000_000, 'UTC', topology));
  for (const line of lines) await lab.enter(line);
  return lab;
}

const sceneIn = ({ run }: Lab, viewpoint?: Viewpoint) => sceneOf(viewTopology(run), run.scenario, viewpoint);
const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test.each([
  [320, 300],
  [430, 270],
  [640, 480],
  [1200, 200],
])('in %i by %i, 2 to 16 cards stay inside and apart, and no link crosses one', (width, height) => {
  for (let count = 2; count <= 16; count++) {
    for (const zones of [0, 3]) {
      const seats = Array.from({ length: count }, (_, port) => ({
        port,
        front: port < 3,
        zone: zones > 0 ? `zone ${port % zones}` : undefined,
      }));
      const plan = planOf(seats, { width, height });
      const cards = [...plan.cards.values()];
      const outside = cards.filter((c) => c.x < 0 || c.y < 0 || c.x + c.width > width || c.y + c.height > plan.height);
      const dots = seats.slice(1).flatMap(({ port }) =>
        [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => ({
          ...pointOn(curveOf(plan, 0, port), share),
          width: 0,
          height: 0,
        })),
      );
      const covered = cards.filter((card) => [...cards, ...dots].some((each) => each !== card && overlap(card, each)));
      const strays = seats.filter(
        ({ port, zone }) => plan.zones.find((box) => overlap(box, plan.cards.get(port)!))?.name !== zone,
      );
      expect({ cards: cards.length, outside, covered, strays }).toEqual({
        cards: count,
        outside: [],
        covered: [],
        strays: [],
      });
    }
  }
});

test.each(['sentinel', 'cluster'] as const)(
  'an isolated master of a %s has a rival until the links heal',
  async (topology) => {
    const lab = await labAfter(topology, ':add');
    expect(sceneIn(lab).rivals).toEqual([]);
    await lab.enter(':partition 7001');
    await lab.enter(':wait 15s');
    expect(sceneIn(lab).rivals).toHaveLength(2);
    expect(sceneIn(lab).rivals).toContain(7001);
    await lab.enter(':heal');
    await lab.enter(':wait 30s');
    expect(sceneIn(lab).rivals).toEqual([]);
  },
);

test('a zone without nodes is drawn, and no card moves when it gets one', () => {
  const seats = ['east', 'west', 'north'].map((zone, port) => ({ port, zone, front: true }));
  const [before, after] = [seats.slice(0, 2), seats].map((each) =>
    planOf(each, { width: 480, height: 400 }, ['east', 'west', 'north']),
  );
  expect(before!.zones).toEqual(after!.zones);
  expect(before!.cards.get(1)).toEqual(after!.cards.get(1));
});

test('the snapshots that formed a topology are not in its first picture', async () => {
  expect(sceneIn(await labAfter('replicated')).calls).toEqual([]);
});

test("the leader's doubt about the old master does not pass to the one that it promotes", async () => {
  const lab = await labAfter('sentinel', ':kill 7001', ':wait 15s');
  const promotion = rowsOf(viewEvents(lab.run).entries).find(({ entries }) =>
    entries[0]!.text.startsWith('+promoted-slave'),
  )!;
  expect(promotion.routine).toBe(false);
  await lab.enter(`:rewind ${rewindMsOf(promotion.entries[0]!, lab.run.nowMs) / 1000}s`);
  const doubted = sceneIn(lab).figures.filter(({ doubts }) => doubts.length > 0);
  expect(doubted.map(({ port }) => port)).toEqual([7001]);
});

test('an empty line gets no row in the timeline', async () => {
  const lab = await labAfter('replicated', '', 'SET a 1', '  ');
  const inputs = rowsOf(viewEvents(lab.run).entries).filter(({ entries }) => entries[0]!.source === 'input');
  expect(inputs.map(({ entries }) => entries[0]!.text)).toEqual(['SET a 1']);
});

test('nothing is drawn flowing to a frozen replica', async () => {
  const { wires } = sceneIn(await labAfter('replicated', ':freeze 7003'));
  expect(wires).toMatchObject([
    { from: 7001, to: 7002, use: 'replicates' },
    { from: 7001, to: 7003, use: 'stalled' },
  ]);
});

test('two masters of one range do not double its keys', async () => {
  const { run } = await labAfter('cluster', 'SET user:3 a', ':partition 7001', ':wait 15s');
  for (const [port, owner] of [
    [7001, 7001],
    [7002, 7004],
  ])
    expect(viewSlots(run, { port }).ranges[0]).toMatchObject({ port: owner, keys: 1 });
});

test('a node that is cut off from the master doubts it, and the others do not', async () => {
  const lab = await labAfter('sentinel', ':partition 7001 | 7004', ':wait 7s');
  const doubts = (observer?: number) => sceneIn(lab, { observer }).figures[0]!.doubts;
  expect([doubts(), doubts(7004), doubts(7005)]).toEqual([[['sdown', [7004]]], [['sdown', [7004]]], []]);
  expect(sceneIn(lab).wires.filter(({ cut }) => cut)).toMatchObject([{ from: 7001, to: 7004 }]);
  expect(sceneIn(lab, { observer: 7004 }).wires.filter(({ cut }) => cut)).toEqual([]);
});

test('the timeline folds a failover without losing an event, and a rewind to the election shows its votes', async () => {
  const lab = await labAfter('sentinel', ':kill 7001', ':wait 15s');
  const { entries } = viewEvents(lab.run);
  const events = entries.filter((entry) => entry.source === 'node');
  const rows = rowsOf(entries);
  expect(rows.flatMap((row) => row.entries)).toHaveLength(events.length + 1);
  expect(rows.filter(({ routine }) => !routine).length).toBeLessThan(events.length / 2);
  for (const event of events) expect(JSON.stringify(plainWords(event))).not.toMatch(/undefined|\?|its records/);
  expect(sceneIn(lab).figures.map(({ votes }) => votes)).toEqual([0, 0, 0, 0, 0, 0]);
  const won = events.find(({ kind }) => kind === 'elected')!;
  await lab.enter(`:rewind ${rewindMsOf(won, lab.run.nowMs) / 1000}s`);
  expect(viewEvents(lab.run).entries).toContainEqual(won);
  expect(sceneIn(lab).figures.find(({ port }) => port === won.port)!.votes).toBeGreaterThanOrEqual(2);
});

test.each([
  [['SET a 1', 'PING', ':wait 1s', ''], 'a'],
  [['EVAL "return 1" 1 "{장바구니} 1"'], '{장바구니} 1'],
  [['cluster keyslot b'], 'b'],
  [['GET a', 'GET "\\xff"'], undefined],
  [['GET', 'GET "open'], undefined],
])('the last key of %j is %j', (lines, key) => {
  expect(lastKeyIn(lines.map((line) => ({ atMs: 0, line })))).toBe(key);
});

const EXAMPLES = (['replicated', 'sentinel', 'cluster'] as const).flatMap((topology) =>
  STARTERS[topology].map(({ title, lines }) => [topology, title.en, lines] as const),
);

test.each(EXAMPLES)('the %s playground takes every line of “%s”', async (topology, _, lines) => {
  const { run } = await labAfter(topology, ...lines);
  expect(JSON.stringify(run.outputs)).not.toMatch(/"problem"|ERR/);
});

test('a link names its topology in version 2, and a standalone one stays at version 1', async () => {
  const shared = await decodeShared(fixture('share-link-v2.txt').trim());
  expect(shared).toMatchObject({ topology: 'sentinel', log: { inputs: [{ line: ':kill 7001' }] } });
  expect(await encodeShared(shared)).toMatch(/^2\./);
  expect(await encodeShared({ ...shared, topology: 'standalone' })).toMatch(/^1\./);
  expect((await decodeShared(fixture('share-link-v1.txt').trim())).topology).toBeUndefined();
});

test('an export keeps each playground at its own place', async () => {
  const { drafts } = await readProgressFile('keydojo', new Blob([fixture('progress-v1-topologies.json')]));
  expect(drafts.map(({ place }) => place)).toEqual([playgroundPlace('standalone'), playgroundPlace('cluster')]);
});
