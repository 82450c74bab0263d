import { asciiLower, resolveCommand } from '../../catalog/commands.ts';
import { keysOf } from '../../catalog/keys.ts';
import { type Bytes, bytesFromText, bytesToText } from '../../resp/bytes.ts';
import { splitArguments } from '../../resp/split.ts';
import type { Input } from '../scenario.ts';

const MAX_LINES_BACK = 50;

function keyIn(line: string): Bytes | undefined {
  const args = splitArguments(bytesFromText(line)) ?? [];
  if (asciiLower(args.slice(0, 2).join(' ')) === 'cluster keyslot') return args[2];
  const command = args.length > 0 ? resolveCommand(args) : undefined;
  return command?.acceptsArity(args.length) ? keysOf(command, args)[0] : undefined;
}

/** The first key of the latest command that had one. Bytes that are no text would hash differently once shown, and give none. */
export function lastKeyIn(inputs: readonly Input[]): string | undefined {
  for (const { line } of inputs.slice(-MAX_LINES_BACK).reverse()) {
    const key = keyIn(line);
    if (key !== undefined) return bytesFromText(bytesToText(key)) === key ? bytesToText(key) : undefined;
  }
  return undefined;
}
