import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodeCommand, encodeReply } from '../../src/resp/encode.ts';
import { type InputBuffer, ProtocolError } from '../../src/resp/input-buffer.ts';
import { bignum, double, errorReply, map, push, type Reply, set, status, verbatim } from '../../src/resp/reply.ts';
import { ReplyDecoder } from '../../src/resp/reply-decoder.ts';
import { RequestDecoder } from '../../src/resp/request-decoder.ts';
import { quoteBytes, splitArguments } from '../../src/resp/split.ts';

const RUNS = { seed: 20_250_101, numRuns: 1500 };
const LIMITS = { maxBulkBytes: 1000, authenticated: true };

const byte = fc.integer({ min: 0, max: 255 }).map((code) => String.fromCharCode(code));
const bytes = fc.string({ unit: fc.oneof(byte, fc.constantFrom(...'\r\n"\'\\ *$')), maxLength: 30 });
const line = bytes.map((text) => text.replace(/[\r\n]/g, ''));
const command = fc.array(bytes, { minLength: 1, maxLength: 5 });
const chunkSizes = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1 });

const { reply } = fc.letrec<{ reply: Reply; items: Reply[] }>((tie) => ({
  items: fc.array(tie('reply'), { maxLength: 4 }),
  reply: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(bytes, fc.maxSafeInteger(), fc.bigInt(2n ** 53n, 2n ** 63n - 1n), fc.boolean(), fc.constant(null)),
    fc.tuple(fc.constantFrom(status, errorReply, double, bignum, verbatim), line).map(([make, text]) => make(text)),
    tie('items'),
    tie('items').map(set),
    tie('items').map(push),
    tie('items').map((items) => map([...items, ...items])),
  ),
}));

/** Pieces of the protocol in any order, which get further into a decoder than random bytes do. */
const garbage = fc.string({
  unit: fc.oneof(
    byte,
    fc.constantFrom(...'*$%~>|=!:+-_#,("\' ', '\r\n', '\r\n', '\r\n', '0', '1', '2', '-1', '99999999999999999999'),
    fc.constantFrom('*1\r\n', '*2\r\n', '$1\r\n', '$1\r\na\r\n', '%1\r\n', '|1\r\n', ':1\r\n'),
  ),
  maxLength: 40,
  size: 'max',
});

const damaged = (sound: fc.Arbitrary<string>) =>
  fc.tuple(sound, fc.nat(), fc.nat(2), byte).map(([text, place, dropped, added]) => {
    const at = place % text.length;
    return text.slice(0, at) + added + text.slice(at + dropped);
  });

/** All that a decoder makes of the input when it comes in chunks of these sizes, ending with its complaint if any. */
function decodeAll(decoder: InputBuffer, next: () => unknown, input: string, sizes: number[]) {
  const results: unknown[] = [];
  try {
    for (let at = 0, turn = 0; at < input.length; turn++) {
      const size = sizes[turn % sizes.length]!;
      decoder.feed(input.slice(at, at + size));
      at += size;
      for (let result = next(); result !== undefined; result = next()) results.push(result);
    }
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    results.push({ refused: error.message });
  }
  return results;
}

function requestsIn(input: string, sizes = [input.length]) {
  const decoder = new RequestDecoder();
  return decodeAll(decoder, () => decoder.next(LIMITS), input, sizes);
}

function repliesIn(input: string, sizes = [input.length]) {
  const decoder = new ReplyDecoder();
  return decodeAll(decoder, () => decoder.next(), input, sizes);
}

describe('the request decoder', () => {
  test('reads back commands, framed or inline, however they are cut', () => {
    const property = fc.property(fc.array(fc.tuple(command, fc.boolean())), chunkSizes, (sent, sizes) => {
      const frames = sent.map(([args, inline]) =>
        inline ? `${args.map(quoteBytes).join(' ')}\r\n` : encodeCommand(args),
      );
      expect(requestsIn(frames.join(''), sizes)).toEqual(sent.map(([args]) => args));
    });
    fc.assert(property, RUNS);
  });

  test('meets garbage with nothing worse than a ProtocolError, the same however it is cut', () => {
    const property = fc.property(fc.oneof(garbage, damaged(command.map(encodeCommand))), chunkSizes, (input, sizes) => {
      expect(requestsIn(input, sizes)).toEqual(requestsIn(input));
    });
    fc.assert(property, RUNS);
  });
});

describe('the reply decoder', () => {
  test('reads back replies however they are cut', () => {
    const property = fc.property(fc.array(reply, { maxLength: 4 }), chunkSizes, (replies, sizes) => {
      expect(repliesIn(replies.map((each) => encodeReply(each, 3)).join(''), sizes)).toEqual(replies);
    });
    fc.assert(property, RUNS);
  });

  test('meets garbage with nothing worse than a ProtocolError, the same however it is cut', () => {
    const input = fc.oneof(garbage, damaged(reply.map((each) => encodeReply(each, 3))));
    const property = fc.property(input, chunkSizes, (text, sizes) => {
      expect(repliesIn(text, sizes)).toEqual(repliesIn(text));
    });
    fc.assert(property, RUNS);
  });

  test('refuses endless nesting', () => {
    expect(repliesIn('*1\r\n'.repeat(100_000))).toEqual([{ refused: 'a reply is nested too deeply' }]);
  });
});

describe('splitArguments', () => {
  test('reads back any quoted arguments', () => {
    const property = fc.property(command, fc.constantFrom(' ', '\t', '  '), (args, gap) => {
      expect(splitArguments(args.map(quoteBytes).join(gap))).toEqual(args);
    });
    fc.assert(property, RUNS);
  });

  test('refuses a line only for its quotes, and never invents bytes', () => {
    const property = fc.property(fc.oneof(bytes, garbage), (text) => {
      const args = splitArguments(text);
      if (args === undefined) expect(text).toMatch(/["']/);
      else expect(args.join('').length).toBeLessThanOrEqual(text.length);
    });
    fc.assert(property, RUNS);
  });
});
