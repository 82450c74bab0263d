import type { Bytes } from '../../resp/bytes.ts';
import { err } from '../errors.ts';
import type { MemoryBudget } from '../limits.ts';
import { DamagedData } from '../rdb/binary.ts';
import { Opcode } from '../rdb/format.ts';
import { seal, unseal } from '../rdb/payload.ts';
import { RdbReader } from '../rdb/reader.ts';
import { RdbWriter } from '../rdb/writer.ts';
import type { Settings } from '../settings.ts';
import type { Library } from './libraries.ts';

const PRE_RELEASE_OPCODE = 0xf6;

export function dumpLibraries(libraries: Iterable<Pick<Library, 'source'>>, settings: Settings): Bytes {
  const output = new RdbWriter(settings.rdbcompression);
  for (const { source } of libraries) {
    output.byte(Opcode.library);
    output.string(source);
  }
  return seal(output.output);
}

/** The source of each library in a `FUNCTION DUMP` payload. */
export function readLibraries(payload: Bytes, budget: MemoryBudget): Bytes[] {
  const content = unseal(payload);
  if (content === undefined) throw err('DUMP payload version or checksum are wrong');
  const input = new RdbReader(content, budget);
  const sources: Bytes[] = [];
  try {
    while (input.remaining > 0) {
      const opcode = input.byte();
      if (opcode === PRE_RELEASE_OPCODE) throw err('Pre-GA function format not supported');
      if (opcode !== Opcode.library) throw err('given type is not a function');
      sources.push(input.string());
    }
  } catch (error) {
    throw error instanceof DamagedData ? err('Failed loading library payload') : error;
  }
  return sources;
}
