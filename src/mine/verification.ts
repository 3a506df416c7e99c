import type { Audit } from '../model/audit.js';
import { topicOfGap } from '../taxonomy/place.js';
import type { Taxonomy } from '../taxonomy/taxonomy.js';
import { type AuditDigest, isCompared } from './digest.js';
import { detachedCopy, shared } from './pulls/compact.js';

/** What `--verify` adds to the input of a report. */
export interface Verification {
  judge: string;
  models: string[];
  percent: number;
  /** Every PR that a bot reviewed and another person took part in, the lowest percentile first. */
  pulls: VerifiablePull[];
  /** Where the two periods had different judges: the local judge's view of what others judged. */
  localDigests: AuditDigest[] | null;
}

export interface VerifiablePull {
  pr: string;
  /** From 0 up to 100. The PR is in every sample of a higher percentage. */
  percentile: number;
  /** How many comments people other than its author wrote. With none, no judge can differ. */
  comments: number;
  local: OwnLabels;
  /** The verifying judge's, if the PR is in the sample and was judged. */
  better?: OwnLabels | undefined;
  /** Why a PR of the sample was not judged. */
  failure?: string | undefined;
}

/** What one judge alone made of a PR. */
export interface OwnLabels {
  /** Null if, by its labels, no independent person reviewed the PR. */
  gaps: LabelledGap[] | null;
  /** The URLs of the comments with a finding that a bot raised too. */
  matched: string[];
}

export interface LabelledGap {
  url: string;
  serious: boolean;
  topic: string | null;
}

export function ownLabels(audit: Audit, taxonomy: Taxonomy): OwnLabels {
  const gaps = audit.gaps.map((gap) => ({
    url: detachedCopy(gap.url),
    serious: gap.serious,
    topic: shared(topicOfGap(taxonomy, gap).topic),
  }));
  return {
    gaps: isCompared(audit) ? gaps : null,
    matched: audit.matched.map(({ url }) => detachedCopy(url)),
  };
}

export function isSampled({ percentile }: { percentile: number }, percent: number): boolean {
  return percentile < percent;
}

/** The PRs of the sample that the verifying judge has not judged. */
export function unjudgedPulls({ pulls, percent }: Verification): VerifiablePull[] {
  return pulls.filter((pull) => isSampled(pull, percent) && !pull.better);
}

/** Those, and the PRs whose call failed although an earlier answer serves. */
export function unverifiedPulls({ pulls, percent, judge }: Verification) {
  return pulls
    .filter((pull) => isSampled(pull, percent) && (!pull.better || pull.failure))
    .map(({ pr, failure }) => ({
      pr,
      reason: failure ?? `The ${judge} judge has not seen it as it is now.`,
    }));
}
