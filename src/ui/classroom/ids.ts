// `crypto.randomUUID` and `crypto.subtle` do not exist on plain http.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

export const randomId = (): string => bytesToHex(crypto.getRandomValues(new Uint8Array(16)));

export const digestOf = (data: unknown): string => bytesToHex(sha256(utf8ToBytes(JSON.stringify(data)))).slice(0, 32);
