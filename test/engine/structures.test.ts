import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Deadlines } from '../../src/engine/structures/deadlines.ts';
import { Dict } from '../../src/engine/structures/dict.ts';
import { ByteBuffer, PAGE_BYTES } from '../../src/engine/values/byte-buffer.ts';

const RUNS = { seed: 1, numRuns: 60 };
const steps = <T>(step: fc.Arbitrary<T>, maxLength: number) => fc.array(step, { maxLength, size: 'max' });
const name = fc.nat(150).map((number) => `key:${number}`);

test('a Dict and its earlier clones each hold what a Map would', () => {
  const action = fc.constantFrom('set', 'set', 'set', 'delete', 'removeKeepingOrder', 'clone');
  fc.assert(
    fc.property(steps(fc.tuple(action, name, fc.nat()), 600), (actions) => {
      const pairs = [{ dict: new Dict<number>(), model: new Map<string, number>() }];
      for (const [verb, key, value] of actions) {
        const { dict, model } = pairs.at(-1)!;
        expect(dict.get(key)).toBe(model.get(key));
        if (verb === 'set') {
          expect(dict.set(key, value)).toBe(!model.has(key));
          model.set(key, value);
        } else if (verb === 'delete') expect(dict.delete(key)).toBe(model.delete(key));
        else if (verb === 'clone') pairs.push({ dict: dict.clone(), model: new Map(model) });
        else if (model.delete(key)) {
          const rest = dict.keys.filter((other) => other !== key);
          dict.removeKeepingOrder(dict.indexOf(key));
          expect(dict.keys.join()).toBe(rest.join());
        }
      }
      // Emptying one shrinks its table step by step.
      for (const { dict, model } of pairs) {
        expect(dict.size).toBe(model.size);
        expect([...model].filter(([key, value]) => dict.get(key) !== value || !dict.delete(key))).toEqual([]);
        expect(dict.size).toBe(0);
      }
    }),
    RUNS,
  );
});

test('Deadlines always knows the earliest time', () => {
  const action = fc.constantFrom('set', 'set', 'set', 'delete', 'takeFirst', 'clone');
  const fewNames = fc.nat(20).map(String);
  fc.assert(
    fc.property(steps(fc.tuple(action, fc.oneof(name, fewNames), fc.nat(50)), 400), (actions) => {
      let deadlines = new Deadlines();
      const model = new Map<string, number>();
      for (const [verb, key, atMs] of actions) {
        if (verb === 'set') {
          deadlines.set(key, atMs);
          model.set(key, atMs);
        } else if (verb === 'clone') deadlines = deadlines.clone();
        else {
          const target = verb === 'delete' ? key : (deadlines.first() ?? key);
          expect(deadlines.delete(target)).toBe(model.delete(target));
        }
        const earliestMs = Math.min(...model.values());
        const firstMs = model.get(deadlines.first()!) ?? Number.POSITIVE_INFINITY;
        expect([deadlines.size, deadlines.get(key), deadlines.earliestMs(), firstMs]).toEqual([
          model.size,
          model.get(key),
          earliestMs,
          earliestMs,
        ]);
      }
    }),
    RUNS,
  );
});

test('a ByteBuffer reads as one flat string, and its clones are left alone', () => {
  const offset = fc
    .tuple(fc.nat(4), fc.integer({ min: -9, max: 9 }))
    .map(([page, by]) => Math.abs(page * PAGE_BYTES + by));
  const length = fc.constantFrom(1, 2, 17, PAGE_BYTES + 3);
  fc.assert(
    fc.property(steps(fc.tuple(offset, length, fc.nat(255), offset), 12), (writes) => {
      const buffer = new ByteBuffer(0);
      let model = '';
      for (const [at, count, byte, readAt] of writes) {
        const [clone, cloned] = [buffer.clone(), model];
        const bytes = String.fromCharCode(byte).repeat(count);
        buffer.write(at, bytes);
        model = model.padEnd(at, '\0').slice(0, at) + bytes + model.slice(at + count);
        expect(buffer.slice(Math.min(readAt, buffer.size), buffer.size) === model.slice(readAt)).toBe(true);
        expect(buffer.byteAt(readAt)).toBe(model.charCodeAt(readAt) || 0);
        expect(clone.slice(0, clone.size) === cloned).toBe(true);
      }
    }),
    RUNS,
  );
});
