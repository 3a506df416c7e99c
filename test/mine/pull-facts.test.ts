import { expect, it } from 'vitest';
import { pullFactsOf } from '../../src/mine/pulls/pull-facts.js';
import { fileKindOf } from '../../src/mine/pulls/pull-kinds.js';
import { findReverts, mergedPullOf } from '../../src/mine/pulls/reverts.js';
import { at, sha } from '../support/pull-files.js';
import { pullRecord } from '../support/records.js';

it('times a review from the latest moment at which its push is known not to have come yet', () => {
  const commit = (digit, minute) => ({ sha: sha(digit), committed_at: at(minute) });
  const run = (digit, minute) => ({
    agent: 'alpha',
    state: 'clean',
    commit: sha(digit),
    created_at: at(minute),
  });
  const record = {
    ...pullRecord(),
    commits: [commit(1, -500), commit(2, 30), commit(3, 40)],
    force_pushes: [{ sha: sha(3), pushed_at: at(100) }],
  };
  const runs = [run(1, 4), run(1, 20), run(2, 37), run(3, 102), run(4, 200)];
  expect(pullFactsOf(record, { runs }).reviews.alpha).toEqual({
    first: at(4),
    last: at(200),
    waits: [4, 7, 2],
  });
});

it.each([
  [{ title: 'Revert "Page through orders"' }, true],
  [{ title: 'Revert "Paging (#1)"' }, true],
  [{ title: 'Revert #1' }, true],
  [{ body: 'Reverts acme/shop#1' }, true],
  [{ body: 'It broke.\r\n\r\nThis PR reverts https://github.com/acme/shop/pull/1.' }, true],
  [{ body: `This reverts commit ${sha(1)}.` }, true],
  [{ title: 'revert: Page through orders' }, true],
  [{ body: 'Reverts #7, other/shop#8 and #1.' }, true],
  [{ body: '- Reverts #1' }, true],
  [{ body: 'Reverts #7, as #1 covers it.' }, false],
  [{ title: 'Revert to the old colours (#1)' }, false],
  [{ body: 'Reverts other/shop#1' }, false],
  [{ body: 'Reverts #11' }, false],
  [{ body: 'We could revert #1, but this is safer.' }, false],
  [{ body: '> Reverts #1\n\nNo, keep it.' }, false],
  [{ body: 'Reverts #1', merged_at: null }, false],
  [{ body: 'Reverts #1', closed_at: at(5), merged_at: at(5) }, false],
])('reads %j as a revert: %s', (fields, isRevert) => {
  const pull = { title: 'Mend', head: { sha: sha(2) }, closed_at: at(900), ...fields };
  const merged = [pullRecord(), pullRecord({ number: 2, pull })].flatMap(mergedPullOf);
  expect(findReverts(merged).map(({ pr }) => pr)).toEqual(isRevert ? ['acme/shop#1'] : []);
});

it('blames the PR that brought a reverted commit in, and not the release that carried it', () => {
  const closed = (minute, fields) => ({ closed_at: at(minute), merged_at: at(minute), ...fields });
  const merged = [
    closed(600),
    closed(700, { title: 'Release' }),
    closed(800, { head: { sha: sha(2) }, body: `This reverts commit ${sha(1)}.` }),
    closed(900, { head: { sha: sha(3) }, body: 'Reverts #1' }),
  ].flatMap((pull, index) => mergedPullOf(pullRecord({ number: index + 1, pull })));
  expect(findReverts(merged).map(({ pr }) => pr)).toEqual(['acme/shop#1']);
});

it.each([
  ['web/package-lock.json', 'dependencies'],
  ['requirements-dev.txt', 'dependencies'],
  ['.github/workflows/test.yml', 'ci'],
  ['pkg/pager_test.go', 'tests'],
  ['src/PagerTest.java', 'tests'],
  ['runtime/doc/api.txt', 'docs'],
  ['.gitignore', 'configuration'],
  ['CMakeLists.txt', 'code'],
  ['src/latest.ts', 'code'],
])('takes %s for %s', (path, kind) => {
  expect(fileKindOf(path)).toBe(kind);
});

it.each([
  ['MEMBER', true, true],
  ['MEMBER', null, false],
  ['CONTRIBUTOR', null, true],
  ['CONTRIBUTOR', false, false],
  ['FIRST_TIME_CONTRIBUTOR', false, true],
  [null, null, null],
])(
  'takes a PR by a %s, with from_fork %s, as from outside: %s',
  (author_association, from_fork, is) => {
    const record = { ...pullRecord(), author_association, from_fork };
    expect(pullFactsOf(record, { runs: [] }).from_outside).toBe(is);
  },
);
