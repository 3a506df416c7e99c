import { expect, it } from 'vitest';
import { isEvidence, parentsOf } from '../../src/github/evidence-title.js';

it.each([
  ['Evidence for #12: lock missed on PR #56', ['acme/shop#12']],
  ['Evidence for #12 and #34: again', ['acme/shop#12', 'acme/shop#34']],
  ['evidence for #1, #2/#3, and #1', ['acme/shop#1', 'acme/shop#2', 'acme/shop#3']],
  ['Additional evidence for web#7 (locks) / Other/Repo#8', ['acme/web#7', 'other/repo#8']],
  ['Evidence: #9 again', ['acme/shop#9']],
  ['Evidence: lock missed on PR #56', []],
  ['Counter-evidence for #12', []],
  ['No evidence for #12', []],
])('reads the parents of "%s"', (title, parents) => {
  expect(parentsOf({ repo: 'Acme/Shop', title })).toEqual(parents);
});

it('tells evidence from an issue that tracks something', () => {
  const titles = ['Counter-evidence for autonomy', 'Evidence: x', 'Cite evidence for each finding'];
  expect(titles.map((title) => isEvidence({ title }))).toEqual([true, true, false]);
});
