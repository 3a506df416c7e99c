import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { mapInOrder } from '../../src/util/map-in-order.js';

it('keeps the order, and the window, when later work ends first', async () => {
  const seen = { now: 0, peak: 0, results: [] };
  const work = async (wait) => {
    seen.peak = Math.max(seen.peak, ++seen.now);
    await sleep(wait);
    seen.now -= 1;
    return wait;
  };
  for await (const result of mapInOrder([30, 1, 20, 2, 3], 3, work)) seen.results.push(result);
  expect(seen).toEqual({ now: 0, peak: 3, results: [30, 1, 20, 2, 3] });
});

it('throws a failure in its turn, once the work under way has ended', async () => {
  const log = [];
  const work = async (wait) => {
    if (wait === 0) throw new Error('failed');
    await sleep(wait);
    log.push(wait);
  };
  const drain = async () => {
    for await (const _ of mapInOrder([5, 0, 30], 3, work)) log.push('yielded');
  };
  await expect(drain()).rejects.toThrow('failed');
  expect(log.toSorted()).toEqual([30, 5, 'yielded']);
});
