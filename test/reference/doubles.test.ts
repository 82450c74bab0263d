import { expect, test } from 'vitest';
import { formatDouble, parseDouble } from '../../src/engine/syntax/doubles.ts';
import { isError, plainReply } from '../../src/resp/reply.ts';
import { Random } from '../../src/world/random.ts';
import { FULL } from '../support/full.ts';
import { RealRedis } from '../support/real-redis.ts';

const SAMPLES = FULL ? 50_000 : 4000;

const SPELLINGS: Record<string, (random: Random) => string> = {
  'a short decimal': (random) => `${random.below(1e7) / 10 ** random.below(9)}`,
  'a long decimal': (random) => `-${random.uint32()}.${random.uint32()}e${random.between(-20, 12)}`,
  'a decimal of any size': (random) => `${random.below(1000)}e${random.between(-330, 310)}`,
  'a power of two': (random) => `0x1p${random.between(-1080, 1030)}`,
  'a hexadecimal': (random) => `0x${random.hex(2)}.${random.hex(random.below(20))}p${random.between(-1090, 1030)}`,
};

test.each(Object.entries(SPELLINGS))('%s is read and printed as real Redis does it', async (name, spell) => {
  const random = new Random(1, name);
  const texts = Array.from({ length: SAMPLES }, () => spell(random));
  const redis = await RealRedis.start();
  try {
    const connection = redis.connect();
    for (const [at, text] of texts.entries()) connection.send(['ZINCRBY', 'z', text, `${at}`]);
    for (const text of texts) {
      const [{ reply }, value] = [await connection.receive(), parseDouble(text)];
      expect(value === undefined ? null : formatDouble(value), text).toBe(isError(reply) ? null : plainReply(reply));
    }
  } finally {
    await redis.stop();
  }
});
