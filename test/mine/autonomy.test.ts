import { expect, it } from 'vitest';
import { audit, figuresOf, gap, matched, times } from './invented.js';

const clean = (count, fields = {}) =>
  times(count, () => audit({ files: ['docs/a.md'], ...fields }));
const flawed = (count, fields = {}) =>
  times(count, () =>
    audit({
      files: ['docs/a.md'],
      gaps: [gap({ path: 'docs/a.md', severity: 'high', ...fields })],
    }),
  );

function pathsOf(audits) {
  const { paths, keep_review } = figuresOf(audits).autonomy;
  return Object.fromEntries([...paths.items, ...keep_review.items].map((row) => [row.path, row]));
}

it.each([
  [3, 0, 'too-few-to-tell', 56],
  [58, 0, 'too-few-to-tell', 1],
  [59, 0, 'candidate', 0],
  [59, 1, 'too-few-to-tell', 33],
  [92, 1, 'candidate', 0],
  [0, 1, 'too-few-to-tell', 92],
  [0, 5, 'keep-review', 203],
  [7, 3, 'keep-review', 143],
])(
  '%i clean PRs and %i with a serious gap are %s, and need %i more',
  (good, bad, advice, needed) => {
    expect(pathsOf([...clean(good), ...flawed(bad)])['docs/']).toMatchObject({
      advice,
      clean_prs_needed: needed,
      serious: { count: bad, of: good + bad },
    });
  },
);

it.each([
  [{ severity: 'critical' }, 1],
  [{ severity: 'unknown', serious: true }, 1],
  [{ severity: 'high', serious: false }, 0],
  [{ severity: 'medium', serious: true, kind: 'not-seen', unclear: true }, 1],
  [{ severity: 'low', area: 'correctness' }, 0],
  [{ severity: 'unknown', area: 'maintainability' }, 0],
])('counts %j as %i serious', (fields, count) => {
  expect(pathsOf(flawed(1, fields))['docs/'].serious.count).toBe(count);
});

it('holds a gap against its own folder, or against all if it names no file', () => {
  const files = ['docs/a.md', 'src/a.ts', 'README.md'];
  const paths = pathsOf(
    ['src/a.ts', null].map((path) => audit({ files, gaps: [gap({ path, severity: 'high' })] })),
  );
  expect(['src/', 'docs/', '/'].map((path) => paths[path].serious.count)).toEqual([2, 1, 1]);
});

it('counts no PR that is partial or that nobody compared', () => {
  const audits = [
    ...clean(2),
    ...[...clean(60), ...flawed(9)].map((one) => ({ ...one, partial: true })),
    ...clean(60, { reason: 'no-human-review' }),
  ];
  expect(pathsOf(audits)['docs/']).toMatchObject({
    serious: { count: 0, of: 2 },
    silent_approvals: 2,
  });
});

it('gives a subfolder a row only if it has enough PRs and differs from its parent', () => {
  const audits = [
    ...clean(10, { files: ['src/cli/a.ts', 'lib/only/a.ts'] }),
    ...clean(2, { files: ['src/rare/a.ts'] }),
  ];
  expect(Object.keys(pathsOf(audits)).sort()).toEqual(['lib/', 'src/', 'src/cli/']);
});

it('never counts an inconclusive PR as full coverage', () => {
  const covered = audit({ matched: [matched()] });
  const { autonomy } = figuresOf([covered, ...flawed(1), ...clean(3)]);
  expect(autonomy.full_coverage).toMatchObject({ count: 1, of: 2 });
  expect(autonomy.full_coverage_prs.items).toMatchObject([{ url: covered.url }]);
});

it('takes another risk: at 10%, 29 clean PRs are enough and 28 are not', () => {
  const at = (count) => figuresOf(clean(count), { risk: 0.1 }).autonomy;
  expect(at(29)).toMatchObject({
    target: 0.1,
    prs_needed: 29,
    paths: { items: [{ advice: 'candidate' }] },
  });
  expect(at(28).paths.items).toMatchObject([{ advice: 'too-few-to-tell', clean_prs_needed: 1 }]);
});

it.each([
  [{ judge: 'local' }, 'too-few-to-tell', 1],
  [{ judge: 'local', corrected_labels: ['serious'] }, 'candidate', 0],
  [{ judge: 'llm' }, 'candidate', 0],
])('with 59 clean PRs and a minor gap by %j is %s', (fields, advice, count) => {
  const audits = [...clean(59), ...flawed(1, { severity: 'low', ...fields })];
  expect(pathsOf(audits)['docs/']).toMatchObject({
    advice,
    serious: { count: 0 },
    against: { count, of: 60 },
  });
});

it('cuts by size and by kind of file, across repositories', () => {
  const small = times(60, (index) =>
    audit({ repo: `acme/r${index % 6}`, files: [`d${index}/a.md`] }),
  );
  const large = times(5, () =>
    audit({ files: ['src/a.ts', 'README.md'], gaps: [gap({ path: 'src/a.ts', serious: true })] }),
  );
  const sized = (audits, lines) => audits.map(({ pr }) => [pr, { lines, reviews: {} }]);
  const facts = new Map([...sized(small, 9), ...sized(large, 1000)]);
  const history = { facts, firstReviews: new Map(), reverts: [] };
  const { by_size, by_file_kind } = figuresOf([...small, ...large, audit()], { history }).autonomy;
  expect(by_size).toMatchObject([
    { size: 'tiny', advice: 'candidate', serious: { count: 0, of: 60 } },
    { size: 'large', advice: 'keep-review', serious: { count: 5, of: 5 } },
  ]);
  expect(by_file_kind).toMatchObject([
    { kind: 'docs', advice: 'candidate', serious: { count: 0, of: 65 } },
    { kind: 'code', advice: 'keep-review', serious: { count: 5, of: 6 } },
  ]);
});

it('holds a reverted PR against its paths, even one that nobody reviewed', () => {
  const [undone] = clean(1, { reason: 'no-review-activity' });
  const by = { pr: 'acme/shop#9999', url: 'https://github.com/acme/shop/pull/9999' };
  const older = { ...audit({ closed_at: '2026-02-11T09:00:00Z' }), by };
  const history = {
    facts: new Map(),
    firstReviews: new Map(),
    reverts: [{ ...undone, by }, older],
  };
  const { paths, reverted } = figuresOf([...clean(59), undone], { history }).autonomy;
  expect(reverted).toMatchObject({ total: 1, items: [{ pr: undone.pr, by }] });
  expect(paths.items).toMatchObject([
    { advice: 'too-few-to-tell', serious: { count: 0, of: 59 }, clean_prs_needed: 33 },
  ]);
});
