import Redis from 'ioredis';

const redis = new Redis();

interface Entry {
  player: string;
  score: number;
}

/** Turns a WITHSCORES reply, such as ['ana', '90', 'ben', '75'], into entries. */
function toEntries(reply: string[]): Entry[] {
  const entries: Entry[] = [];
  for (let i = 0; i < reply.length; i += 2) {
    entries.push({ player: reply[i], score: Number(reply[i + 1]) });
  }
  return entries;
}

export async function topTen(): Promise<Entry[]> {
  return toEntries(await redis.zrevrange('board', 0, 9, 'WITHSCORES'));
}

const AROUND = `
  local rank = redis.call('ZREVRANK', KEYS[1], ARGV[1])
  if not rank then return {} end
  return redis.call('ZRANGE', KEYS[1], rank - 2, rank + 2, 'REV', 'WITHSCORES')
`;

export async function around(player: string): Promise<Entry[]> {
  return toEntries((await redis.eval(AROUND, 1, 'board', player)) as string[]);
}
