import { createHash, randomBytes, randomInt } from 'node:crypto';

/** Without the characters that are mistaken for each other on a projector. */
const ALPHABET = '23456789ABCDEFGHJKMNPQRSTVWXYZ';

const newCode = (length: number): string => Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

export const newJoinCode = (): string => newCode(6);
export const newRejoinCode = (): string => newCode(10);
export const newSecret = (): string => randomBytes(16).toString('hex');
export const newId = (): string => randomBytes(8).toString('hex');

export const hashOf = (secret: string): string => createHash('sha256').update(secret).digest('hex');

/** Compares hashes, so that the time it takes tells nothing about the secret. */
export const isSame = (guess: string, secret: string): boolean => hashOf(guess) === hashOf(secret);
