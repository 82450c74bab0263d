import { bytesFromText } from '../resp/bytes.ts';
import { splitArguments } from '../resp/split.ts';
import type { Process } from '../world/process.ts';
import { Pipeline } from './pipeline.ts';
import type { Background } from './scenario.ts';
import { compileWord } from './template.ts';

/** Its first command comes half a period in, so that it falls between the learner's lines and never ties with one. */
export function startBackground(process: Process, port: number, { line, everyMs, times }: Background): void {
  const words = (splitArguments(bytesFromText(line)) ?? []).map((word) => compileWord(word, process.random));
  const pipeline = new Pipeline(process, port, () => {});
  const send = (n: number): void => {
    pipeline.send([words.map((fill) => fill(n))]);
    if (n < times) process.after(everyMs * 1000, () => send(n + 1));
  };
  process.after(everyMs * 500, () => send(1));
}
