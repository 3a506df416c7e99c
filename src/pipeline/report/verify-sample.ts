import { comparableFindings, reviewerComments } from '../../audit/evidence.js';
import { isReview } from '../../audit/rules/history.js';
import { participationOf } from '../../audit/rules/inconclusive.js';
import type { ClassifiedPull } from '../../model/classified-pull.js';
import type { PullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { digest } from '../../util/digest.js';
import type { PullKey, StoredPulls } from '../stored-pulls.js';

/** Changing either would change every team's sample, and waste the answers that they paid for. */
const SEED = 'reviewgap-verify-1';
const BLOCK = 20;

export interface CandidatePull extends PullKey {
  /** From 0 up to 100. The PR is in every sample of a higher percentage. */
  percentile: number;
  /** How many comments people other than its author wrote. */
  comments: number;
}

/** The PRs that a bot reviewed and another person took part in, the lowest percentile first. */
export async function sampleCandidates(
  pulls: StoredPulls,
  keys: PullKey[],
  agents: string[],
): Promise<CandidatePull[]> {
  const candidates: CandidatePull[] = [];
  for (const key of keys) {
    const pull = await pulls.classified(key);
    if (!pull || !couldBeCompared(pull, agents)) continue;
    candidates.push({
      ...key,
      percentile: percentileOf(key),
      comments: reviewerComments(pull).length,
    });
  }
  return candidates.sort((a, b) => a.percentile - b.percentile);
}

/**
 * A PR's place in the random order, which depends on its repository and number alone. Each block of
 * 20 numbers is shuffled over the 20 steps of 5%, so that 20% of PRs 1 to 100 is 20 of them and not
 * 14 or 26.
 */
export function percentileOf({ repo, number }: PullRef): number {
  const hashOf = (each: number): string => digest([SEED, repoKey(repo), each]);
  const first = number - ((number - 1) % BLOCK);
  const own = hashOf(number);
  const block = Array.from({ length: BLOCK }, (_, place) => hashOf(first + place));
  const step = block.filter((hash) => hash < own).length;
  const within = Number.parseInt(own.slice(-8), 16) / 2 ** 32;
  return (100 * (step + within)) / BLOCK;
}

/** It reads no label. So it takes in a PR with a lone "Fixed", in which a judge may see a finding. */
function couldBeCompared(pull: ClassifiedPull, agents: string[]): boolean {
  const reviews = [...pull.runs.filter(isReview), ...comparableFindings(pull)];
  return (
    reviews.some(({ agent }) => agents.length === 0 || agents.includes(agent)) &&
    (reviewerComments(pull).length > 0 || participationOf(pull, 0) === 'took-part')
  );
}
