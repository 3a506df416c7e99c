import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unlistedParts, walkFloor } from '../../src/gather/listed-periods.js';
import { addListedPeriod, listedPeriods } from '../../src/store/listings.js';
import { ensureRepo } from '../../src/store/repos.js';
import { withStore } from '../../src/store/store.js';
import { isInPeriod } from '../../src/workspace/period.js';
import { at } from '../support/pull-files.js';

const span = (from, to, watermark) => ({
  since: at(from),
  until: at(to),
  watermark: watermark === null ? null : at(watermark ?? 0),
});

test.each([
  ['nothing listed', [], 10],
  ['all listed', [span(0, 30, 25)], 25],
  ['a later part not listed', [span(0, 20, 25)], 20],
  ['an earlier part not listed', [span(15, 30, 25)], 10],
  ['one part listed long ago', [span(0, 20, 18), span(20, 30, 29)], 18],
  ['no update since before the period', [span(0, 30, 2)], 10],
  ['an import', [span(0, 30, null)], 10],
])('the walk for minutes 10 to 30, with %s', (_name, listed, floor) => {
  expect(walkFloor(span(10, 30), listed)).toBe(at(floor));
});

test('a moment has the watermark of the last listing that held it, or is unlisted', async () => {
  const spans = fc
    .tuple(fc.nat(15), fc.integer({ min: 1, max: 8 }))
    .map(([from, length]) => [from, from + length]);
  const property = fc.asyncProperty(fc.array(spans, { maxLength: 6 }), (added) =>
    withStore(':memory:', async (store) => {
      const repo = await ensureRepo(store, 'acme/shop');
      const periods = added.map(([from, to], index) => span(from, to, index));
      for (const period of periods) await addListedPeriod(store, repo, period);
      const listed = await listedPeriods(store, repo);
      const unlisted = unlistedParts(span(2, 20), listed);
      for (let minute = 2; minute < 20; minute++) {
        const holds = (period) => isInPeriod(at(minute), period);
        const found = [...listed, ...unlisted].filter(holds).map(({ watermark }) => watermark);
        expect(found).toEqual([periods.findLast(holds)?.watermark]);
      }
    }),
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
