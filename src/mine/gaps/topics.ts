import { DIAGNOSTIC_CATEGORIES, type DiagnosticCategory } from '../../model/diagnostic-category.js';
import type { TrackingSearch } from '../../model/tracking-issue.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import { groupBy } from '../../util/collections.js';
import { clusteredShare, share } from '../../util/statistics/intervals.js';
import { type AuditDigest, closedSince, type FindingDigest, gapsOf, isSerious } from '../digest.js';
import { countPulls, examplesOf, type FindingOnPull, gapsWithPulls } from '../examples.js';
import type { Figures } from '../figures/figures.js';
import type { GapGroup, TopicFigures } from '../figures/gaps.js';
import { countWhere, tally } from '../tally.js';
import { plannedDrafts } from './planned-drafts.js';
import { topicCounter } from './topic-counts.js';
import { trackingStatus } from './tracking-status.js';

/** Ranked by the PRs that they are on, so that one long review cannot lift a topic to the top. */
export function mineTopics(
  compared: AuditDigest[],
  taxonomy: Taxonomy,
  search: TrackingSearch | null,
): { topics: TopicFigures[]; uncategorised: GapGroup } {
  const byTopic = groupBy(gapsWithPulls(compared), ({ finding }) => finding.topic);
  const countsOf = topicCounter(compared);
  const seriousCountsOf = topicCounter(compared, isSerious);
  const drafts = plannedDrafts(taxonomy, compared);

  function group(id: string | null): GapGroup {
    const found = byTopic.get(id) ?? [];
    const serious = found.filter(({ finding }) => finding.serious);
    return {
      per_pr: countsOf(id).rate,
      prs: countPulls(found),
      not_seen: countWhere(found, ({ finding }) => finding.status === 'not-seen'),
      unclear: countWhere(found, ({ finding }) => finding.unclear),
      examples: examplesOf(found),
      serious: {
        per_pr: seriousCountsOf(id).rate,
        prs: countPulls(serious),
        examples: examplesOf(serious),
      },
    };
  }

  const topics = taxonomy.topics.flatMap((topic) => {
    const found = byTopic.get(topic.id);
    if (!found) return [];
    const { id, title, definition, rule, check, fixedOn } = topic;
    const isAfterFix = (digest: AuditDigest) => fixedOn !== null && closedSince(digest, fixedOn);
    const seenAt = found.map(({ finding }) => finding.created_at);
    const since = found.filter(({ digest }) => isAfterFix(digest));
    const pullsSince = countWhere(compared, isAfterFix);
    const shareSince = (some: FindingOnPull[]) => share(countPulls(some), pullsSince);
    return {
      id,
      title,
      definition,
      ...group(id),
      // After a fix, the examples are gaps that came up in spite of it.
      ...(since.length > 0 && { examples: examplesOf(since) }),
      prs_since_fix: pullsSince > 0 ? countPulls(since) : null,
      since_fix:
        pullsSince > 0
          ? {
              prs: shareSince(since),
              serious_prs: shareSince(since.filter(({ finding }) => finding.serious)),
            }
          : null,
      diagnostic_category: commonestCategory(found),
      rule,
      check,
      draft: drafts.get(id) ?? null,
      tracking: trackingStatus(topic, search, seenAt),
    };
  });
  topics.sort((a, b) => b.prs - a.prs || b.per_pr.count - a.per_pr.count);
  return { topics, uncategorised: group(null) };
}

export function mineCategories(
  compared: AuditDigest[],
): Pick<Figures, 'diagnostic_categories' | 'not_diagnosed'> {
  const found = gapsWithPulls(compared);
  const gaps = compared.map(gapsOf);
  const groupOf = (test: (gap: FindingDigest) => boolean) => {
    const own = found.filter(({ finding }) => test(finding));
    return {
      share: clusteredShare(gaps.map((all) => ({ hits: countWhere(all, test), size: all.length }))),
      serious: countWhere(own, ({ finding }) => finding.serious),
      examples: examplesOf(own),
    };
  };
  return {
    diagnostic_categories: DIAGNOSTIC_CATEGORIES.map((id) => ({
      id,
      ...groupOf(({ category }) => category === id),
      diagnosed: groupOf(({ category, diagnosed }) => category === id && diagnosed),
    }))
      .filter((category) => category.share.count > 0)
      .sort((a, b) => b.share.count - a.share.count),
    not_diagnosed: groupOf(({ diagnosed }) => !diagnosed),
  };
}

function commonestCategory(found: FindingOnPull[]): DiagnosticCategory {
  const counts = tally(
    DIAGNOSTIC_CATEGORIES,
    found.map(({ finding }) => finding.category),
  );
  return DIAGNOSTIC_CATEGORIES.reduce((best, id) => (counts[id] > counts[best] ? id : best));
}
