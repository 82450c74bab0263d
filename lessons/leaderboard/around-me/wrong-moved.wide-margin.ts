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

export async function around(player: string): Promise<Entry[]> {
  const rank = await redis.zrevrank('board', player);
  if (rank === null) return [];
  const nearby = toEntries(await redis.zrevrange('board', Math.max(rank - 20, 0), rank + 20, 'WITHSCORES'));
  const at = nearby.findIndex((entry) => entry.player === player);
  return nearby.slice(Math.max(at - 2, 0), at + 3);
}
