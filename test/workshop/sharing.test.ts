import { afterEach, expect, test, vi } from 'vitest';
import { lanAddresses, siteUrls } from '../../src/workshop/addresses.ts';
import { CodeGate } from '../../src/workshop/code-gate.ts';
import { Graders } from '../../src/workshop/graders.ts';

const graded = vi.hoisted(() => []);

// An answer here is how many milliseconds it takes, and a name.
vi.mock('../../src/workshop/grader-process.ts', () => ({
  GraderProcess: class {
    async grade(_, { answer }) {
      graded.push(answer);
      await new Promise((resolve) => setTimeout(resolve, Number.parseInt(answer, 10)));
      return answer.endsWith('endless') ? { ungradable: 'time' } : { verdict: { passed: true } };
    }
  },
}));
vi.mock('node:os', async (original) => ({ ...(await original()), availableParallelism: () => 2 }));

afterEach(() => vi.useRealTimers());

test('whoever has used the graders least goes first, and only a timed-out answer is graded twice', async () => {
  vi.useFakeTimers();
  const graders = new Graders({ timeLimit: 60, heapLimit: 1024 });
  const submit = async (...jobs) => {
    const outcomes = Promise.all(jobs.map(([learner, answer]) => graders.grade(learner, { id: 'e' }, { answer })));
    await vi.runAllTimersAsync();
    return outcomes;
  };
  await submit(['greedy', '9000 endless']);
  await submit(['a', '10 a'], ['b', '50 b'], ['greedy', '9000 endless'], ['c', '10 c'], ['d', '10 a']);
  expect(await submit(['e', '10 c'])).toEqual([{ passed: true }]);
  expect(graded).toEqual(['9000 endless', '10 a', '50 b', '10 c', '9000 endless']);
});

test('a whole class enters at once, while guesses slow to ten a second and lock nobody out', () => {
  vi.useFakeTimers();
  const gate = new CodeGate();
  let [entered, guessed] = [0, 0];
  for (let count = 0; count < 500; count++) gate.inTurn(() => entered++);
  expect(entered).toBe(500);
  for (let count = 0; count < 300; count++) {
    gate.inTurn(() => {
      guessed++;
      gate.noteMistake();
    });
  }
  gate.inTurn(() => entered++);
  vi.advanceTimersByTime(10_000);
  expect([guessed, entered]).toEqual([200, 500]);
  vi.advanceTimersByTime(11_000);
  expect([guessed, entered]).toEqual([300, 501]);
});

test("an open room's link names the Wi-Fi's address before a container's or a VPN's", () => {
  const at = (address, family = 'IPv4', internal = false) => ({ address, family, internal });
  const lan = lanAddresses({
    lo: [at('127.0.0.1', 'IPv4', true)],
    docker0: [at('172.17.0.1')],
    utun3: [at('10.8.0.2')],
    en0: [at('fe80::1', 'IPv6'), at('192.168.0.23')],
  });
  expect(siteUrls('0.0.0.0', 4380, lan)).toEqual(
    ['192.168.0.23', '172.17.0.1', '10.8.0.2'].map((address) => `http://${address}:4380/`),
  );
  expect(siteUrls('::1', 4380, lan)).toEqual(['http://[::1]:4380/']);
});
