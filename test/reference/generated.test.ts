import { expect, test } from 'vitest';
import { ALL_COMMANDS, asciiLower, resolveCommand } from '../../src/catalog/commands.ts';
import { keywordsOf, parseGrammar } from '../../src/catalog/grammar.ts';
import { keysOf } from '../../src/catalog/keys.ts';
import { isError } from '../../src/resp/reply.ts';
import { quoteBytes } from '../../src/resp/split.ts';
import { chosenFamilies } from '../families/index.ts';
import { open, toRecord } from '../support/cases.ts';
import { readBack } from '../support/dataset.ts';
import { Engine } from '../support/engine.ts';
import { FULL } from '../support/full.ts';
import { Judge } from '../support/judge.ts';
import { RealRedis } from '../support/real-redis.ts';
import { generateSequence } from '../support/sequences.ts';

const ROUND_LENGTH = 5000;
const BATCH_LENGTH = 100;
const FIRST_SEED = Number(process.env.SEED ?? 1);
const ROUNDS = Number(process.env.ROUNDS ?? (FULL ? 200 : 24));

const DATA_GROUPS = [
  'generic',
  'string',
  'bitmap',
  'list',
  'hash',
  'set',
  'sorted-set',
  'hyperloglog',
  'geo',
  'stream',
  'transactions',
];
const NOT_GENERATED = ['migrate', 'pfdebug', 'pfselftest', 'wait', 'waitaof'];

class Tally {
  commands = 0;
  withKeys = 0;
  meetingKeys = 0;
  readonly succeeded = new Set<string>();
  readonly tolerated = new Map<string, number>();
  readonly differences: string[] = [];

  noteKeys(engine: Engine, args: string[]) {
    const command = resolveCommand(args);
    const keys = command?.acceptsArity(args.length) ? keysOf(command, args) : [];
    const [client] = engine.server.clients.values();
    if (keys.length > 0) this.withKeys++;
    if (keys.some((key) => client?.db.peek(key) !== undefined)) this.meetingKeys++;
  }

  noteSuccess(args: readonly string[]) {
    const name = resolveCommand(args)?.name;
    this.succeeded.add(`${name}`);
    for (const arg of args) if (arg.length < 20) this.succeeded.add(`${name} ${asciiLower(arg)}`);
  }
}

/** Stops at the first difference, since the two datasets may part from there. */
async function playRound(seed: number, tally: Tally) {
  const protocol = seed % 2 === 0 ? 3 : 2;
  const redis = await RealRedis.start();
  const engine = new Engine({ seed, epochMs: Date.now() });
  const [ours, theirs] = [await open(engine, protocol), await open(redis, protocol)];
  const judge = new Judge(tally.tolerated);

  async function agreeOn(commands: string[][], generated: boolean) {
    for (let start = 0; start < commands.length; start += BATCH_LENGTH) {
      const batch = commands.slice(start, start + BATCH_LENGTH);
      await engine.sleep(Math.max(Date.now() - engine.server.nowMs, 0));
      for (const args of batch) theirs.send(args);
      for (const [offset, args] of batch.entries()) {
        if (generated) tally.noteKeys(engine, args);
        ours.send(args);
        const [mine, real] = [await ours.receive(), await theirs.receive()];
        const { agree, ran } = judge.compare(args, mine, real);
        if (generated) tally.commands++;
        if (generated) for (const each of ran) if (!isError(each.reply)) tally.noteSuccess(each.args);
        if (agree) continue;
        const lines = (ran.length > 0 ? ran : [{ args }]).map((each) =>
          each.args.map(quoteBytes).join(' ').slice(0, 400),
        );
        tally.differences.push(
          `SEED=${seed} RESP${protocol} #${start + offset} ${lines.join('; ')}\n  ours  ${toRecord(mine.raw).slice(0, 600)}\n  Redis ${toRecord(real.raw).slice(0, 600)}`,
        );
        return false;
      }
    }
    return true;
  }

  try {
    if (await agreeOn(generateSequence(chosenFamilies(), seed, ROUND_LENGTH), true))
      await agreeOn(readBack(engine.server), false);
  } finally {
    await redis.stop();
  }
}

/** Every command and keyword that must succeed at least once. A run of chosen families answers only for its own. */
function wanted(): string[] {
  const made = new Set(chosenFamilies().flatMap((family) => Object.keys(family.makers)));
  const isData = ({ group, name, subcommands }: (typeof ALL_COMMANDS)[number]) =>
    DATA_GROUPS.includes(group) && !NOT_GENERATED.includes(name) && !subcommands && !name.endsWith('|help');
  return ALL_COMMANDS.filter((command) => isData(command) && (!process.env.FAMILIES || made.has(command.name))).flatMap(
    ({ name, record }) => [
      name,
      ...keywordsOf(parseGrammar(record.syntax ?? '')).map((keyword) => `${name} ${asciiLower(keyword)}`),
    ],
  );
}

test('generated commands get the replies of real Redis, in RESP2 and RESP3', async () => {
  const tally = new Tally();
  for (let seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) await playRound(seed, tally);
  const meetingShare = tally.meetingKeys / tally.withKeys;
  console.log(
    `${tally.commands} commands, ${tally.differences.length} differences, ${wanted().length} commands and options wanted, ` +
      `${Math.round(meetingShare * 100)}% met an existing key; tolerances used: ${JSON.stringify(Object.fromEntries(tally.tolerated))}`,
  );
  expect(tally.differences.join('\n')).toBe('');
  expect(wanted().filter((item) => !tally.succeeded.has(item))).toEqual([]);
  expect(meetingShare).toBeGreaterThan(0.5);
});
