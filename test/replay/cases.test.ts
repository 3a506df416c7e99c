import { expect, it } from 'vitest';
import {
  authorsDescription,
  casesOf,
  isUnmergedFork,
  sampleCases,
  seenCommit,
} from '../../src/replay/cases.js';
import { at, commit, inline, review, sha } from '../support/pull-files.js';
import { pullRecord } from '../support/records.js';

const NOTHING = { pr: 'a/b#1', gaps: [], matched: [], unreviewed_findings: [], novel_findings: [] };
const kindsOf = (audit) => casesOf({ ...NOTHING, ...audit }).map(({ id, kind }) => `${id} ${kind}`);

it('takes each sure finding of an audit as a case of its kind', () => {
  const gaps = [
    { id: 'a', kind: 'missed' },
    { id: 'a.2', kind: 'missed' },
    { id: 'b', kind: 'missed', unclear: true },
    { id: 'c', kind: 'under-rated' },
    { id: 'd', kind: 'not-seen' },
  ];
  const novel_findings = ['addressed', 'disputed', 'unknown'].map((outcome) => ({
    id: outcome,
    outcome,
  }));
  expect(kindsOf({ gaps, matched: [{ id: 'e' }], novel_findings })).toEqual([
    'a miss',
    'a.2 miss',
    'd unreviewed',
    'e catch',
    'addressed catch',
  ]);
});

it('calls a PR clean only if people surely found nothing', () => {
  expect(kindsOf({})).toEqual(['a/b#1 clean']);
  expect(kindsOf({ inconclusive_reason: 'silent-approval' })).toEqual(['a/b#1 clean']);
  expect(kindsOf({ inconclusive_reason: 'no-human-review' })).toEqual([]);
  expect(kindsOf({ partial: true })).toEqual([]);
  expect(kindsOf({ gaps: [{ id: 'b', kind: 'missed', unclear: true }] })).toEqual([]);
});

it.each([
  [{ merged: true, from_fork: true }, false],
  [{ merged: false, from_fork: false }, false],
  [{ merged: false, from_fork: true }, true],
  [{ merged: false, from_fork: null }, true],
])('takes %j for an unmerged fork: %s', (pull, expected) =>
  expect(isUnmergedFork(pull)).toBe(expected),
);

it.each([
  ['Mine. <!-- Say what you tested. --> Tested.', 'Mine. <!-- Say what you tested. --> Tested.'],
  [
    'Mine.\n<!-- greptile_comment -->\nThe map has a race.\n<!-- /greptile_comment --> Also.',
    'Mine.\n Also.',
  ],
  [
    'Mine.\n<!-- This is an auto-generated comment: release notes by coderabbit.ai -->\nAdds a lock.',
    'Mine.',
  ],
])('shows only the words of the author from %j', (body, shown) => {
  expect(authorsDescription({ body })).toBe(shown);
});

it('finds the commit that a person saw', () => {
  const made = (digit, minutes) => ({
    sha: sha(digit),
    commit: { ...commit().commit, committer: { date: at(minutes) } },
  });
  const pull = pullRecord({
    commits: [made(2, 30), made(3, 60)],
    reviews: [
      review('maya', 'Moved on to a later commit.', { commit_id: sha(3), submitted_at: at(40) }),
    ],
    review_comments: [10, 45].map((minutes) =>
      inline('maya', 'On a commit that is gone.', { created_at: at(minutes) }),
    ),
  });
  const seen = (minutes, more) =>
    seenCommit(pull, { commit: null, path: null, created_at: at(minutes), ...more });
  expect([5, 20, 50, 70].map((minutes) => seen(minutes))).toEqual([null, sha(1), sha(2), sha(3)]);
  expect(seen(40, { commit: sha(3) })).toBe(sha(2));
  expect(seen(70, { commit: sha(1), path: 'a.ts' })).toBe(sha(1));
  expect(seen(70, { commit: '2222222' })).toBe(sha(2));
});

it('draws a repeatable, nested sample that is half misses and spread over PRs', () => {
  const make = (kind, count, pullOf) =>
    Array.from({ length: count }, (_, n) => ({ id: `${kind}${n}`, kind, pr: `#${pullOf(n)}` }));
  const cases = [
    ...make('miss', 20, (n) => Math.min(n, 3)),
    ...make('catch', 50, (n) => 100 + n),
    ...make('clean', 50, (n) => 200 + n),
  ];
  const sample = sampleCases(cases, 8, '1');
  expect(sample.map(({ kind }) => kind).join(' ')).toBe(
    'miss miss miss miss catch catch clean clean',
  );
  expect(new Set(sample.map(({ pr }) => pr)).size).toBe(8);
  expect(sampleCases(cases.toReversed(), 8, '1').reverse()).toEqual(sample);
  expect(sampleCases(cases, 20, '1')).toEqual(expect.arrayContaining(sample));
  expect(sampleCases(cases, 8, '2')).not.toEqual(sample);
  expect(sampleCases(cases, undefined, '1')).toHaveLength(20 + 30 + 30);
});
