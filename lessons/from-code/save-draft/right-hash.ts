import Redis from 'ioredis';

const redis = new Redis();

type Draft = { title: string; words: number };

export async function saveDraft(userId: string, draft: Draft): Promise<void> {
  await redis.multi().hset(`draft:${userId}`, draft).expire(`draft:${userId}`, 3600).exec();
}

export async function loadDraft(userId: string): Promise<Draft | null> {
  const { title, words } = await redis.hgetall(`draft:${userId}`);
  return title === undefined ? null : { title, words: Number(words) };
}
