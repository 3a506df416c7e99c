import { GAP_KINDS } from '../../model/audit.js';
import { SEVERITIES } from '../../model/finding.js';
import { clusteredShare, meanCount, type Rate, share } from '../../util/statistics/intervals.js';
import {
  type AuditDigest,
  type FindingDigest,
  gapsOf,
  isConclusive,
  isSerious,
} from '../digest.js';
import type { Gaps } from '../figures/gaps.js';
import { countWhere, tally } from '../tally.js';

/** `compared` are the PRs that a person and a bot both reviewed. */
export function mineGaps(compared: AuditDigest[]): Gaps {
  const serious = compared.map((digest) => ({
    ...digest,
    findings: digest.findings.filter(isSerious),
  }));
  return {
    ...countGaps(compared),
    serious: countGaps(serious),
    overlap: clusteredShare(
      compared.map(({ findings }) => ({
        hits: countWhere(findings, ({ status }) => status === 'matched'),
        size: findings.length,
      })),
    ),
    bot_first: countWhere(
      compared.flatMap(({ findings }) => findings),
      ({ bot_first }) => bot_first,
    ),
  };
}

function countGaps(compared: AuditDigest[]): NonNullable<Gaps['serious']> {
  const gaps = compared.flatMap(gapsOf);
  const unseen = gaps.filter(({ status }) => status === 'not-seen');
  const unseenWhere = (isBefore: boolean | null) =>
    countWhere(unseen, ({ before_first_review }) => before_first_review === isBefore);
  return {
    per_pr: gapsPerPull(compared),
    per_conclusive_pr: gapsPerPull(compared.filter(isConclusive)),
    per_pr_without_not_seen: gapsPerPull(compared, ({ status }) => status !== 'not-seen'),
    per_pr_without_unclear: gapsPerPull(compared, ({ unclear }) => !unclear),
    prs_with_gap: share(
      countWhere(compared, (digest) => gapsOf(digest).length > 0),
      compared.length,
    ),
    by_kind: tally(
      GAP_KINDS,
      gaps.map(({ status }) => status),
    ),
    by_severity: tally(
      SEVERITIES,
      gaps.map(({ severity }) => severity),
    ),
    unclear: countWhere(gaps, ({ unclear }) => unclear),
    before_first_review: countWhere(gaps, precedesBot),
    prs_called_late: countWhere(compared, (digest) => gapsOf(digest).some(precedesBot)),
    not_seen: {
      called_late: unseenWhere(true),
      pushed_after: unseenWhere(false),
      unknown: unseenWhere(null),
    },
  };
}

function precedesBot({ before_first_review }: FindingDigest): boolean {
  return before_first_review === true;
}

export function gapsPerPull(
  digests: AuditDigest[],
  counts: (gap: FindingDigest) => boolean = () => true,
): Rate {
  return meanCount(digests.map((digest) => countWhere(gapsOf(digest), counts)));
}
