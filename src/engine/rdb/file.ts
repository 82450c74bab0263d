import type { Bytes } from '../../resp/bytes.ts';
import type { MemoryBudget } from '../limits.ts';
import type { SavedData, SavedDatabase } from '../persistence/snapshot.ts';
import { REDIS_VERSION } from '../server.ts';
import type { Settings } from '../settings.ts';
import type { Int64 } from '../syntax/integers.ts';
import type { Value } from '../values/value.ts';
import { demand, littleEndian } from './binary.ts';
import { crc64 } from './crc64.ts';
import { Opcode, RDB_VERSION } from './format.ts';
import { RdbReader } from './reader.ts';
import { decodeValue, encodeValue } from './value.ts';
import { RdbWriter } from './writer.ts';

const MAGIC = `REDIS${String(RDB_VERSION).padStart(4, '0')}`;
const KEYS_PER_PIECE = 256;

/** A whole RDB file, as a master sends it to a replica. */
export function encodeFile(data: SavedData, settings: Settings): Bytes {
  const output = new RdbWriter(settings.rdbcompression);
  output.raw(MAGIC);
  for (const [name, value] of Object.entries(factsOf(data))) {
    output.byte(Opcode.fact);
    output.string(name);
    output.string(String(value));
  }
  for (const source of data.librarySources) {
    output.byte(Opcode.library);
    output.string(source);
  }
  const databases = data.databases.flatMap((db) => encodeDatabase(db, settings));
  const content = [output.output, ...databases, String.fromCharCode(Opcode.end)].join('');
  return content + (settings.rdbchecksum ? crc64(content) : littleEndian(0, 8));
}

function factsOf({ takenMs, usedMemoryBytes, position }: SavedData): Record<string, string | number> {
  return {
    'redis-ver': REDIS_VERSION,
    'redis-bits': 64,
    ctime: Math.floor(takenMs / 1000),
    'used-mem': usedMemoryBytes,
    ...(position && { 'repl-stream-db': position.db, 'repl-id': position.id, 'repl-offset': position.offset }),
    'aof-base': 0,
  };
}

function encodeDatabase(
  { index, keys, values, expiringKeys, expiryTimes }: SavedDatabase,
  settings: Settings,
): Bytes[] {
  const expiries = new Map(expiringKeys.map((key, at) => [key, expiryTimes[at]!]));
  const output = new RdbWriter(settings.rdbcompression);
  const pieces: Bytes[] = [];
  output.byte(Opcode.database);
  output.length(index);
  output.byte(Opcode.sizes);
  output.length(keys.length);
  output.length(expiries.size);
  for (const [at, key] of keys.entries()) {
    const expiryMs = expiries.get(key);
    if (expiryMs !== undefined) output.raw(String.fromCharCode(Opcode.expiry) + littleEndian(expiryMs, 8));
    const { layout, body } = encodeValue(values[at]!, settings);
    output.byte(layout);
    output.string(key);
    output.raw(body);
    if (at % KEYS_PER_PIECE === 0) pieces.push(output.take());
  }
  return [...pieces, output.take()];
}

/** Reads what `encodeFile` wrote. Throws `DamagedData`, or the budget's refusal. */
export function decodeFile(file: Bytes, settings: Settings, budget: MemoryBudget): SavedData {
  const input = new RdbReader(file, budget);
  demand(input.take(MAGIC.length) === MAGIC, 'an RDB file');
  const facts = new Map<Bytes, Bytes>();
  const librarySources: Bytes[] = [];
  const databases: SavedDatabase[] = [];
  let opcode = input.byte();
  for (; opcode === Opcode.fact; opcode = input.byte()) facts.set(input.string(), input.string());
  for (; opcode === Opcode.library; opcode = input.byte()) librarySources.push(input.string());
  for (; opcode === Opcode.database; opcode = input.byte()) databases.push(decodeDatabase(input, settings));
  demand(opcode === Opcode.end, 'the end of the file');
  const number = (name: string): number => Number(facts.get(name));
  const id = facts.get('repl-id');
  return {
    takenMs: number('ctime') * 1000,
    usedMemoryBytes: number('used-mem'),
    position: id === undefined ? undefined : { id, offset: number('repl-offset'), db: number('repl-stream-db') },
    librarySources,
    databases,
  };
}

function decodeDatabase(input: RdbReader, settings: Settings): SavedDatabase {
  const index = Number(input.integer());
  demand(input.byte() === Opcode.sizes, 'the size of the database');
  const [keyCount] = [input.count(), input.count()];
  const [keys, values, expiringKeys, expiryTimes]: [Bytes[], Value[], Bytes[], Int64[]] = [[], [], [], []];
  while (keys.length < keyCount) {
    const first = input.byte();
    if (first === Opcode.expiry) expiryTimes.push(input.signed(8));
    const layout = first === Opcode.expiry ? input.byte() : first;
    const key = input.string();
    if (first === Opcode.expiry) expiringKeys.push(key);
    keys.push(key);
    values.push(decodeValue(input, layout, settings));
  }
  return { index, keys, values, expiringKeys, expiryTimes };
}
