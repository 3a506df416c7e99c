import { describe, expect, it } from 'vitest';
import { proposalView } from '../../src/cli/views/taxonomy.js';
import { proposeCandidates } from '../../src/pipeline/taxonomy/survey.js';
import { topicGrouping } from '../../src/suggest/model-topics.js';
import { proposeTopics } from '../../src/taxonomy/propose.js';
import { starterTaxonomy } from '../../src/taxonomy/read-taxonomy.js';
import { contextAt } from '../support/github/context.js';
import { scratchDir } from '../support/scratch.js';
import { auditFiles, gap, judgeSaying, placed, taxonomyOf } from '../support/taxonomy.js';

const starter = starterTaxonomy();
const propose = (gaps, taxonomy = starter) =>
  proposeTopics(
    taxonomy,
    { gaps: placed(taxonomy, gaps), unreviewed: [] },
    { leastPulls: 2, most: 10 },
  );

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
  const [gaps, unreviewed] = [LEDGER, others].map((texts) =>
    placed(
      starter,
      texts.map((text) => gap(text)),
    ),
  );
  expect(proposeTopics(starter, { gaps, unreviewed }, { leastPulls: 2, most: 10 })).toEqual([]);
});

it('makes no topic of a word that any review uses', () => {
  const texts = ['Purple error, I think.', 'Tuesday has that error.', 'Whose error was first?'];
  expect(
    placed(
      starter,
      texts.map((text) => gap(text)),
    ).filter(({ topic }) => topic),
  ).toEqual([]);
  expect(propose(texts.map((text) => gap(text)))).toEqual([]);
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

it('finds a request that people repeat inside a broad topic, but not a pair of words in passing', () => {
  const texts = [
    'The README should give dates in ISO format.',
    'Docs: we write dates in ISO format.',
    'The README names a parser for ISO format archives, whose mirror, checksum, licence and vendor moved.',
  ];
  expect(propose(texts.map((text) => gap(text)))).toMatchObject([
    { keywords: ['iso format'], gaps: 0, comments: 2, prs: 2, now_in: ['documentation'] },
  ]);
});

describe('with a model', () => {
  const texts = ['Refunds skip the books.', 'No journal row for vouchers.', 'Purple, I think.'];
  const group = {
    title: 'Missing Ledger Entry',
    definition: 'Money moves `$(id)` "unseen"!',
    keywords: ['journal $row', 'never said'],
  };
  const proposal = (groups) => {
    const dir = scratchDir(auditFiles(texts.map((text) => gap(text))));
    return proposeCandidates(contextAt(null, { dir }), judgeSaying({ groups }));
  };

  it('takes its groups that span enough PRs, and prints a command that is safe to paste', async () => {
    const result = await proposal([
      { ...group, comments: ['c1', 'c2'] },
      { ...group, comments: ['c2', 'c3'] },
    ]);
    expect(result.candidates).toMatchObject([{ id: 'missing-ledger-entry', gaps: 2, prs: 2 }]);
    expect(proposalView(result, false)).toContain(
      '  reviewgap taxonomy add missing-ledger-entry --definition "Money moves (id) unseen" --keyword "journal row" --example "Refunds skip the books."',
    );
  });

  it('gives keywords and examples by which the topic takes its gaps offline', async () => {
    const { candidates } = await proposal([{ ...group, comments: ['c1', 'c2'] }]);
    const { id, definition, keywords, examples } = candidates[0];
    const taxonomy = taxonomyOf([...starter.topics, { id, definition, keywords, examples }]);
    const gaps = texts.map((text) => gap(text));
    expect(placed(taxonomy, gaps).map(({ topic }) => topic)).toEqual([id, id, null]);
  });

  it('shows it every PR before the rest of a long review', () => {
    const long = Array.from({ length: 300 }, () =>
      gap('Purple, I think.', { pr: 'acme/shop#900' }),
    );
    const gaps = placed(starter, [...long, gap('A deadlock.')]);
    const { question } = topicGrouping(
      starter,
      { gaps, unreviewed: [] },
      { leastPulls: 2, most: 5 },
    );
    expect(question.input.comments.map(({ text }) => text)).toContain('A deadlock.');
  });

  it('fails on a comment that the model was not given', async () => {
    await expect(proposal([{ ...group, comments: ['c1', 'c7'] }])).rejects.toThrow(
      /"c7" is not the id/,
    );
  });
});
