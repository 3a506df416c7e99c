import { expect, it } from 'vitest';
import { proposeTopics } from '../../src/taxonomy/propose.js';
import { starterTaxonomy } from '../../src/taxonomy/read-taxonomy.js';
import { gap, placed, taxonomyOf } from '../support/taxonomy.js';

const starter = starterTaxonomy();
const propose = (gaps, taxonomy = starter) =>
  proposeTopics(taxonomy, placed(taxonomy, gaps), { leastPulls: 2, most: 10 });

const FLAGS = [
  'Put this behind a feature flag.',
  'Which feature flag covers the banner?',
  'Feature flags expire after a quarter.',
];
const LEDGER = [
  'The ledger gets no entry for refunds.',
  'Write to the ledger first.',
  'Vouchers bypass the ledger.',
];
const STRAYS = ['The purple one, I believe.', 'Tuesdays are special here.'];

it('clusters what recurs, with its evidence, and leaves strays alone', () => {
  const gaps = [...FLAGS, ...LEDGER, ...STRAYS, 'A deadlock.'].map((text) => gap(text));
  const candidates = propose(gaps);
  expect(candidates.map(({ id, gaps, prs }) => [id, gaps, prs])).toEqual([
    ['feature-flag', 3, 3],
    ['ledger', 3, 3],
  ]);
  expect(candidates[1].evidence.map(({ quote }) => quote).sort()).toEqual(LEDGER.toSorted());
  expect(propose(gaps.toReversed())).toEqual(candidates);
});

it('gives keywords that take exactly the gaps that it counted', () => {
  const gaps = [...FLAGS, ...LEDGER, ...STRAYS, 'Flag the ledger.'].map((text) => gap(text));
  const candidates = propose(gaps);
  const entries = candidates.map(({ id, definition, keywords }) => ({ id, definition, keywords }));
  const after = placed(taxonomyOf([...starter.topics, ...entries]), gaps);
  expect(candidates.length).toBeGreaterThan(1);
  for (const { id, gaps: count } of candidates) {
    expect(after.filter(({ topic }) => topic === id)).toHaveLength(count);
  }
});

it('makes no topic of one PR, or of a word that placed gaps use as much', () => {
  expect(propose(FLAGS.map((text) => gap(text, { pr: 'acme/shop#1' })))).toEqual([]);
  const others = ['A deadlock in the ledger.', 'Rename the ledger.', 'Typo in ledger.'];
  expect(propose([...LEDGER, ...others].map((text) => gap(text)))).toEqual([]);
});

it('proposes an id that is free', () => {
  const taxonomy = taxonomyOf([{ id: 'ledger', definition: 'Other.', keywords: ['zebra'] }]);
  expect(
    propose(
      LEDGER.map((text) => gap(text)),
      taxonomy,
    )[0].id,
  ).toBe('ledger-2');
});
