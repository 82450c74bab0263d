import { type Completions, complete } from '../../repl/complete.ts';
import type { TerminalProps } from './props.ts';

export function completionsFor(
  typed: string,
  { controls = [], completeKeys, completeNodes }: TerminalProps,
): Promise<Completions> {
  // A lab that is restarting has no keys to offer, but commands and options still complete.
  return complete(typed, {
    controls,
    keys: (prefix) => completeKeys(prefix).catch(() => []),
    nodes: async () => (await completeNodes?.().catch(() => [])) ?? [],
  });
}
