import { describe, expect, it } from 'vitest';
import { recurrences, remediesFor } from '../../src/mine/remedy.js';
import { draftOf } from '../../src/suggest/drafts.js';
import { sharedGlob } from '../../src/suggest/specifics.js';
import { cite, citedFor } from '../../src/taxonomy/citations.js';
import { starterTaxonomy } from '../../src/taxonomy/read-taxonomy.js';
import { gap, placed, taxonomyOf } from '../support/taxonomy.js';

const MONEY = {
  id: 'money',
  definition: 'Cents are lost',
  keywords: ['cents'],
  rule: 'Flag floats.',
  check: 'Lint floats.',
};
const times = (count, more = {}) =>
  Array.from({ length: count }, () => gap('Use `Money` for cents.', more));

function drafts(gaps, topic = MONEY) {
  const taxonomy = taxonomyOf([topic]);
  return recurrences(taxonomy.topics, placed(taxonomy, gaps), 2, gaps).flatMap((entry) =>
    remediesFor(entry, 2).map((planned) => draftOf(planned, 3)),
  );
}

describe('a draft', () => {
  it.each([
    [{ diagnostic_category: 'missing-skill-guidance' }, 'rule', /^Flag floats\.$/],
    [{ diagnostic_category: 'missing-context' }, 'rule', /^Flag floats\. .*callers/],
    [{ diagnostic_category: 'insufficient-repo-documentation' }, 'rule', /conventions/],
    [{ diagnostic_category: 'missing-ci-gate' }, 'check', /^Lint floats\.$/],
    [{ diagnostic_category: 'missing-test-coverage' }, 'test', /^Add tests.*have CI require/],
    [{ kind: 'under-rated' }, 'rule', /Rate it higher/],
    [{ kind: 'not-seen' }, 're-review', /every push/],
  ])('follows %j', (more, remedy, advice) => {
    expect(drafts(times(2, more))).toMatchObject([
      { remedy, advice: expect.stringMatching(advice), prs: 2 },
    ]);
  });

  it('is never a rule for requests to rebase or mend CI', () => {
    const topic = { ...MONEY, id: 'merge-readiness' };
    expect(drafts(times(2), topic).map(({ remedy }) => remedy)).toEqual(['check']);
  });

  it("is stock unless its sentence is the team's own", () => {
    const { rule } = starterTaxonomy().topics[0];
    const sourceOf = (topic) => drafts(times(2), topic)[0].source;
    expect([MONEY, { ...MONEY, rule }, { ...MONEY, rule: null }].map(sourceOf)).toEqual([
      'taxonomy',
      'stock',
      'stock',
    ]);
  });

  it('is split where a second remedy recurs, and not where it does not', () => {
    const gates = (count) => times(count, { diagnostic_category: 'missing-ci-gate' });
    const shape = (gaps) => drafts(gaps).map(({ remedy, gaps }) => [remedy, gaps]);
    expect(shape([...times(2), ...gates(3)])).toEqual([
      ['check', 3],
      ['rule', 2],
    ]);
    expect(shape([...times(2), ...gates(1)])).toEqual([['rule', 2]]);
  });

  it('needs definite gaps on several PRs since the fix', () => {
    expect(drafts(times(5, { pr: 'acme/shop#1' }))).toEqual([]);
    expect(drafts([...times(1), ...times(3, { unclear: true })])).toEqual([]);
    expect(drafts(times(3), { ...MONEY, fixedOn: '2026-03-03' })).toEqual([]);
    expect(drafts(times(3), { ...MONEY, fixedOn: '2026-03-02' })).toHaveLength(1);
  });

  it("names what recurs, and falls back on the topic's definition", () => {
    const [draft] = drafts([...times(2), gap('`round()` drops cents.')], { ...MONEY, rule: null });
    expect([draft.names, draft.advice]).toEqual([
      ['Money'],
      'Look for this and flag it: Cents are lost.',
    ]);
  });
});

it.each([
  [['src/pay/a.ts', 'src/pay/b.ts', 'src/pay/x/c.ts'], 'src/pay/**/*.ts'],
  [['src/a.ts', 'src/b.go', 'src/c/d.ts'], 'src/**'],
  [['a.py', 'b/c.py', 'd/e.py'], '**/*.py'],
  [['app/[id]/a.ts', 'app/[id]/b.ts', 'app/[id]/c.ts'], 'app/**/*.ts'],
  [['a.py', 'b/c.go', 'd/e.py'], null],
  [['src/a.ts', 'src/b.ts', 'src/c.ts', null], null],
  [['src/a.ts', 'src/b.ts'], null],
])('scopes %j to %s', (paths, glob) => {
  expect(sharedGlob(paths.map((path) => ({ path })))).toBe(glob);
});

it('drops both marks of a word in italics that opens a sentence', () => {
  const gaps = [gap('This rounds the cents. _All_ amounts in `_cents_` must be exact.')];
  expect(cite(placed(taxonomyOf([MONEY]), gaps), 1)[0].quote).toBe(
    'This rounds the cents. All amounts in `_cents_` must be exact.',
  );
});

it('quotes without decoration, and leaves code alone', () => {
  const gaps = [gap('**[P2] Cents are lost.**\n\n1. See `**kwargs` and `src/**`.')];
  expect(cite(placed(taxonomyOf([MONEY]), gaps), 1)[0].quote).toBe(
    'Cents are lost. See `**kwargs` and `src/**`.',
  );
});

it('cites different PRs, and the telling sentence of a long comment', () => {
  const long = `${'I read all of it on the train. '.repeat(9)}The division loses cents on every order.`;
  const gaps = [...times(3, { pr: 'acme/shop#1' }), gap(long, { pr: 'acme/shop#2' })];
  expect(
    cite(placed(taxonomyOf([MONEY]), gaps), 2)
      .map(({ quote }) => quote)
      .sort(),
  ).toEqual(['The division loses cents on every order.', 'Use `Money` for cents.']);
});

it("quotes a long comment from the sentence that bears on a model's rule", () => {
  const text = `${'Thank you for all of the work on this one. '.repeat(5)}We write dates in ISO format.`;
  const comments = citedFor(
    'Flag a date that is not ISO.',
    placed(taxonomyOf([MONEY]), [gap(text)]),
  );
  expect(cite(comments, 1)[0].quote).toBe('We write dates in ISO format.');
});
