import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { Buffer } from 'buffer';
import { random, randomHex } from '../random.ts';

const ALGORITHMS = { md5, sha1, sha256 };

interface Hash {
  update(data: string | Uint8Array): Hash;
  digest(encoding?: BufferEncoding): string | Buffer;
}

export function createHash(algorithm: string): Hash {
  if (!Object.hasOwn(ALGORITHMS, algorithm))
    throw new Error(`This sandbox has the hashes ${Object.keys(ALGORITHMS).join(', ')}`);
  const parts: Buffer[] = [];
  return {
    update(data) {
      parts.push(Buffer.from(data));
      return this;
    },
    digest(encoding) {
      const digest = Buffer.from(
        ALGORITHMS[algorithm as keyof typeof ALGORITHMS](Uint8Array.from(Buffer.concat(parts))),
      );
      return encoding === undefined ? digest : digest.toString(encoding);
    },
  };
}

export function randomUUID(): string {
  return randomHex(30).replace(/(.{8})(.{4})(.{3})(.{3})/, `$1-$2-4$3-${'89ab'[randomInt(4)]}$4-`);
}

export function randomBytes(count: number): Buffer {
  return Buffer.from(randomHex(count * 2), 'hex');
}

export function randomInt(first: number, second?: number): number {
  const [min, max] = second === undefined ? [0, first] : [first, second];
  return min + Math.floor(random() * (max - min));
}
