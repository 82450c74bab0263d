import type { Call, Failure, Spec, TrialLab } from 'keydojo/spec';

interface Entry {
  player: string;
  score: number;
}

const PLAYERS = ['ana', 'ben', 'cho', 'dev', 'eun', 'fay', 'gus', 'han', 'ivy', 'jun', 'kim', 'lee'];
const CROWD = 3000;
const CALL_LIMIT_BYTES = 30_000;
/** Further than any margin that a call can read within its limit. */
const FALL_PLACES = 600;

const names = (value: unknown): string =>
  Array.isArray(value) && value.every((entry) => typeof entry?.player === 'string' && typeof entry.score === 'number')
    ? `[${value.map(({ player, score }) => `${player} ${score}`).join(', ')}]`
    : JSON.stringify(value);

async function readBoard(lab: TrialLab): Promise<Entry[]> {
  const reply = [await lab.redis('ZRANGE', 'board', 0, -1, 'REV', 'WITHSCORES')].flat(2);
  return reply.flatMap((player, at) => (at % 2 ? [] : [{ player: String(player), score: Number(reply[at + 1]) }]));
}

async function fill(lab: TrialLab, scoreAt: (index: number) => number): Promise<Entry[]> {
  await lab.redis('DEL', 'board');
  await lab.redis('ZADD', 'board', ...PLAYERS.flatMap((player, index) => [scoreAt(index), player]));
  return readBoard(lab);
}

function neighbours(board: readonly Entry[], player: string): Entry[] {
  const rank = board.findIndex((entry) => entry.player === player);
  return rank < 0 ? [] : board.slice(Math.max(rank - 2, 0), rank + 3);
}

/** Fails unless the call gave one of these lists. */
function expectOneOf(
  lab: TrialLab,
  call: Call,
  lists: readonly Entry[][],
  failure: Pick<Failure, 'mistake' | 'consequence'>,
): void {
  if (lists.some((list) => names(list) === names(call.value))) return;
  lab.fail({
    ...failure,
    expected: [...new Set(lists.map(names))].join(' / '),
    found: names(call.value),
    calls: [call],
  });
}

async function expectAround(
  lab: TrialLab,
  board: readonly Entry[],
  player: string,
  failure: Pick<Failure, 'mistake' | 'consequence'>,
): Promise<void> {
  expectOneOf(lab, await lab.call('A', 'around', player), [neighbours(board, player)], failure);
}

async function sentBytes(lab: TrialLab): Promise<number> {
  return Number(/total_net_output_bytes:(\d+)/.exec(String(await lab.redis('INFO', 'stats')))?.[1]);
}

/** The scores change wherever the call stalls. `trailing` more players rank below the named ones. */
const whileScoring =
  (points: number, scorers: readonly string[], trailing = 0) =>
  async (lab: TrialLab) => {
    await fill(lab, (index) => 120 - index * 10);
    if (trailing > 0) await lab.enter(`:bulk ${trailing} ZADD board -{n} player:{n}`);
    const before = await readBoard(lab);
    lab.disturb();
    const call = lab.start('A', 'around', ['fay']);
    await lab.untilInterrupted(call);
    lab.calm();
    if (call.state === 'running')
      lab.note({ en: `New scores for ${scorers.join(', ')}`, ko: `${scorers.join(', ')}의 점수가 바뀝니다` });
    await lab.redis('ZADD', 'board', ...scorers.flatMap((player, index) => [points + index, player]));
    await lab.finish([call]);
    expectOneOf(lab, call, [neighbours(before, 'fay'), neighbours(await readBoard(lab), 'fay')], {
      mistake: 'moved',
      consequence: {
        en: 'fay was shown a list that was not hers at any moment',
        ko: 'fay에게 어느 시점에도 맞지 않는 목록을 보여 주었습니다.',
      },
    });
  };

export const spec: Spec = {
  exports: ['topTen', 'around'],
  trials: [
    {
      check: 'lists',
      async run(lab) {
        for (const scoreAt of [(index: number) => 120 - index * 10, () => lab.random.below(3)]) {
          const board = await fill(lab, scoreAt);
          expectOneOf(lab, await lab.call('A', 'topTen'), [board.slice(0, 10)], { mistake: 'wrong-list' });
          for (const rank of [5, 2, 10, 11])
            await expectAround(lab, board, board[rank].player, { mistake: 'wrong-list' });
        }
      },
    },
    {
      check: 'edges',
      async run(lab) {
        const board = await fill(lab, (index) => 120 - index * 10);
        for (const player of ['ben', 'ana'])
          await expectAround(lab, board, player, {
            mistake: 'near-the-top',
            consequence: {
              en: `${player}, near the top, got the wrong list`,
              ko: `최상위권인 ${player}에게 잘못된 목록을 보여 주었습니다.`,
            },
          });
        await expectAround(lab, board, 'nobody', { mistake: 'unknown' });
      },
    },
    { check: 'moving', stallsMs: [50], run: whileScoring(500, ['jun', 'kim', 'lee']) },
    { check: 'moving', stallsMs: [50], run: whileScoring(500, ['lee']) },
    { check: 'moving', stallsMs: [50], run: whileScoring(105, ['fay']) },
    { check: 'moving', stallsMs: [50], run: whileScoring(-FALL_PLACES, ['fay'], FALL_PLACES) },
    {
      check: 'light',
      async run(lab) {
        await lab.enter(`:bulk ${CROWD} ZADD board {n} player:{n}`);
        for (const [name, ...args] of [['topTen'], ['around', `player:${CROWD / 2}`]]) {
          const before = await sentBytes(lab);
          const call = await lab.call('A', name, ...args);
          const bytes = (await sentBytes(lab)) - before;
          if (bytes <= CALL_LIMIT_BYTES) continue;
          const size = `${Math.round(bytes / 1000)} KB`;
          lab.fail({
            mistake: 'reads-all',
            expected: { en: 'a few players read', ko: '플레이어 몇 명만 조회' },
            found: size,
            consequence: {
              en: `one call read ${size} from a board of only ${CROWD} players`,
              ko: `플레이어가 ${CROWD}명뿐인데 호출 한 번에 ${size}를 읽었습니다.`,
            },
            calls: [call],
          });
        }
      },
    },
  ],
};
