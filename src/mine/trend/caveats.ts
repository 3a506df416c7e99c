import { sum, unique } from '../../util/collections.js';
import { type AuditDigest, reviewersOf } from '../digest.js';
import type { Caveat } from '../figures/trend.js';
import { dependsOnJudge, judgeName } from '../judges.js';

/** The share of PRs that must have moved to another repository or bot for the mix to differ. */
const MIX_SHIFT = 0.25;

type MixOf = (digest: AuditDigest) => string[];

const CHECKS: [Caveat, MixOf, tolerated: number][] = [
  ['judge', (digest) => (dependsOnJudge(digest) ? [judgeName(digest.judge)] : []), 0],
  ['taxonomy', ({ taxonomy }) => [taxonomy], 0],
  ['repository-mix', ({ repo }) => [repo], MIX_SHIFT],
  ['bot-mix', (digest) => reviewersOf(digest).map(({ id }) => id), MIX_SHIFT],
];

/** What, besides the bots' skill, differs between two groups of PRs and so could explain a trend. */
export function caveatsBetween(before: AuditDigest[], after: AuditDigest[]): Caveat[] {
  if (before.length === 0 || after.length === 0) return [];
  return CHECKS.filter(
    ([, trait, tolerated]) => shift(mixOf(before, trait), mixOf(after, trait)) > tolerated,
  ).map(([caveat]) => caveat);
}

function mixOf(digests: AuditDigest[], trait: MixOf): Map<string, number> {
  const values = digests.flatMap(trait);
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return new Map([...counts].map(([value, count]) => [value, count / values.length]));
}

/** The total variation distance: 0 for the same mix, 1 for nothing in common. */
function shift(first: Map<string, number>, second: Map<string, number>): number {
  if (first.size === 0 || second.size === 0) return 0;
  const values = unique([...first.keys(), ...second.keys()]).sort();
  return sum(values.map((key) => Math.abs((first.get(key) ?? 0) - (second.get(key) ?? 0)))) / 2;
}
