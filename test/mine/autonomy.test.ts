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
