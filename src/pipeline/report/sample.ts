import type { PullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { digest } from '../../util/digest.js';
import { UsageError } from '../../util/errors.js';
import { compareText } from '../../util/text.js';

/** Changing it would change every team's sample, and waste the audits that they paid for. */
const SEED = 'reviewgap-sample-1';

/** Reads `20` or `20%`. */
export function parsePercent(given: string | number, flag = '--sample'): number {
  const text = String(given).trim().replace(/\s*%$/, '');
  const percent = /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (percent > 0 && percent <= 100) return percent;
  throw new UsageError(`${flag} "${given}" is not a percentage above 0 and up to 100.`, {
    hint: `For a fifth of the pull requests, write ${flag} 20.`,
  });
}

/**
 * The PRs with the lowest hashes, in their given order. So the sample is uniform and repeatable,
 * and a larger sample contains a smaller one.
 */
export function samplePulls<T extends PullRef>(pulls: T[], percent: number): T[] {
  // Rounded first, because 1000 × 1.1 comes out a hair over 1100.
  const size = Math.ceil(Number(((pulls.length * percent) / 100).toPrecision(12)));
  if (size >= pulls.length) return pulls;
  const lowest = pulls
    .map((pull) => ({ pull, hash: digest([SEED, repoKey(pull.repo), pull.number]) }))
    .sort((a, b) => compareText(a.hash, b.hash))
    .slice(0, size);
  const chosen = new Set(lowest.map(({ pull }) => pull));
  return pulls.filter((pull) => chosen.has(pull));
}
