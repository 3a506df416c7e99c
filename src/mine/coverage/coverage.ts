import { groupBy } from '../../util/collections.js';
import { share } from '../../util/statistics/intervals.js';
import { type AuditDigest, isBotReviewed, isCompared, isConclusive, isSerious } from '../digest.js';
import { countPulls, EXAMPLES, examplesOf, linkTo } from '../examples.js';
import { type Coverage, type Funnel, type Loss, OUTCOME_LABELS } from '../figures/coverage.js';
import { gapsPerPull } from '../gaps/gaps.js';
import type { MineInput } from '../input.js';
import { countWhere } from '../tally.js';
import { mineNotReviewed } from './not-reviewed.js';

const LOST_BEFORE: [Loss['reason'], Loss['before']][] = [
  ['agent-failed', 'bot_reviewed'],
  ['agent-not-dispatched', 'bot_reviewed'],
  ['no-review-activity', 'bot_reviewed'],
  ['no-human-review', 'compared'],
  ['author-as-reviewer', 'compared'],
  ['silent-approval', 'conclusive'],
];

export function mineFunnel({ counts, ungathered, digests }: MineInput): Funnel {
  const { closed: stored, sampled, reused } = counts;
  const audited = digests.length;
  const byReason = groupBy<AuditDigest, unknown>(digests, (digest) => digest.inconclusive_reason);
  const losses: Loss[] = [
    { reason: 'not-gathered', before: 'sampled', count: ungathered, examples: [] },
    { reason: 'not-sampled', before: 'sampled', count: stored - sampled, examples: [] },
    { reason: 'not-audited', before: 'audited', count: sampled - audited, examples: [] },
    ...LOST_BEFORE.map(([reason, before]) => {
      const lost = byReason.get(reason) ?? [];
      return { reason, before, count: lost.length, examples: lost.slice(0, EXAMPLES).map(linkTo) };
    }),
  ];
  return {
    closed: stored + ungathered,
    sampled,
    audited,
    reused,
    bot_reviewed: countWhere(digests, isBotReviewed),
    compared: countWhere(digests, isCompared),
    conclusive: countWhere(digests, isConclusive),
    losses: losses.filter(({ count }) => count > 0),
  };
}

export function mineCoverage({ digests, history }: MineInput): Coverage {
  const unreviewed = digests.flatMap((digest) =>
    digest.findings
      .filter(({ status }) => status === 'unreviewed')
      .map((finding) => ({ digest, finding })),
  );
  return {
    bot_reviewed: share(countWhere(digests, isBotReviewed), digests.length),
    unreviewed: {
      prs: countPulls(unreviewed),
      findings: { total: unreviewed.length, items: examplesOf(unreviewed) },
      serious: countWhere(unreviewed, ({ finding }) => finding.serious),
    },
    not_reviewed: mineNotReviewed(digests, history?.firstReviews),
    outcome_labels: mineOutcomeLabels(digests),
  };
}

function mineOutcomeLabels(digests: AuditDigest[]): Coverage['outcome_labels'] {
  const byLabel = groupBy(digests, ({ outcome_label }) => outcome_label);
  return OUTCOME_LABELS.filter((label) => byLabel.has(label)).map((label) => {
    const own = byLabel.get(label) ?? [];
    return {
      label,
      prs: share(own.length, digests.length),
      bot_reviewed: countWhere(own, isBotReviewed),
      gaps_per_pr: gapsPerPull(own.filter(isCompared)),
      serious_gaps_per_pr: gapsPerPull(own.filter(isCompared), isSerious),
    };
  });
}
