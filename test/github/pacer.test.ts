import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectGitHub } from '../../src/github/client.js';
import { createPacer } from '../../src/github/pacer.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { timeLimit } from '../support/github/time-limit.js';

const twoAtATime = (items, work) => {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  return Promise.all([worker(), worker()]);
};

/** Paces queries of these lengths on a fake clock. */
async function simulate(durations) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  const pace = createPacer(contextAt().reporter, new AbortController().signal);
  const [limit, start] = [timeLimit(), performance.now()];
  let [wasSpent, wasRefused] = [false, false];
  const done = twoAtATime(durations, (milliseconds) =>
    pace(async () => {
      wasRefused ||= limit.isSpent();
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      limit.charge(milliseconds);
      wasSpent ||= limit.isSpent();
    }),
  );
  await Promise.all([done, vi.runAllTimersAsync()]);
  return { wasSpent, wasRefused, seconds: (performance.now() - start) / 1000 };
}

test('a short gather keeps both queries in flight', async () => {
  expect(await simulate(Array(50).fill(1000))).toMatchObject({ wasSpent: false, seconds: 25 });
});

test('a long gather uses nine tenths of the time that GitHub allows, and no more than all', async () => {
  const { wasSpent, seconds } = await simulate(Array(300).fill(1000));
  expect(wasSpent).toBe(false);
  expect(seconds).toBeLessThan(300 / 0.9);
});

test('no query is refused, however much longer it takes than those before it', async () => {
  const durations = fc.array(fc.integer({ min: 50, max: 10_000 }), { minLength: 30 });
  const property = fc.asyncProperty(durations, async (all) => !(await simulate(all)).wasRefused);
  expect(await fc.check(property, { seed: 1, numRuns: 10, endOnFailure: true })).toMatchObject({
    failed: false,
  });
});

test.each([
  ['paced to its minute', 1000, false],
  ['paced to a far longer one', 600_000, true],
])('the server refuses a client that is %s: %s', async (_name, minuteMs, isRefused) => {
  const server = await startGitHub({ minuteMs: 1000, queryMs: 150 });
  const github = connectGitHub(contextAt(server), { minuteMs });
  await twoAtATime(Array(12).fill('{ viewer { login } }'), github.query);
  expect(github.isThrottled()).toBe(isRefused);
});
