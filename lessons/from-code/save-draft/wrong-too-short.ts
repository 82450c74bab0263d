import Redis from 'ioredis';

const redis = new Redis();

type Draft = { title: string; words: number };

export async function saveDraft(userId: string, draft: Draft): Promise<void> {
  await redis.set(`draft:${userId}`, JSON.stringify(draft), 'EX', 60);
}

export async function loadDraft(userId: string): Promise<Draft | null> {
  const text = await redis.get(`draft:${userId}`);
  if (text === null) return null;
  return JSON.parse(text);
}
