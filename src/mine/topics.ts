import { DIAGNOSTIC_CATEGORIES, type DiagnosticCategory } from '../model/diagnostic-category.js';
import type { TrackingSearch } from '../model/tracking-issue.js';
import type { Taxonomy } from '../taxonomy/taxonomy.js';
import { groupBy } from '../util/collections.js';
import { clusteredShare } from '../util/statistics/intervals.js';
import { type AuditDigest, closedSince, gapsOf } from './digest.js';
import { countPulls, examplesOf, gapSightings, type Sighting } from './evidence.js';
import type { CategoryFigures, GapGroup, TopicFigures } from './figures/gaps.js';
import { countWhere, tally } from './tally.js';
import { topicCounter } from './topic-counts.js';
import { trackingStatus } from './tracking/status.js';

/** Ranked by the PRs that they are on, so that one long review cannot lift a topic to the top. */
export function mineTopics(
  compared: AuditDigest[],
  taxonomy: Taxonomy,
  search: TrackingSearch | null,
): { topics: TopicFigures[]; uncategorised: GapGroup } {
  const byTopic = groupBy(gapSightings(compared), ({ finding }) => finding.topic);
  const countsOf = topicCounter(compared);

  function group(id: string | null): GapGroup {
    const sightings = byTopic.get(id) ?? [];
    return {
      per_pr: countsOf(id).rate,
      prs: countPulls(sightings),
      not_seen: countWhere(sightings, ({ finding }) => finding.status === 'not-seen'),
      unclear: countWhere(sightings, ({ finding }) => finding.unclear),
      examples: examplesOf(sightings),
    };
  }

  const topics = taxonomy.topics.flatMap((topic) => {
    const sightings = byTopic.get(topic.id);
    if (!sightings) return [];
    const { id, title, definition, rule, check, fixedOn } = topic;
    const isAfterFix = (digest: AuditDigest) => fixedOn !== null && closedSince(digest, fixedOn);
    const seenAt = sightings.map(({ finding }) => finding.created_at);
    const since = sightings.filter(({ digest }) => isAfterFix(digest));
    return {
      id,
      title,
      definition,
      ...group(id),
      // What still comes up after a fix is what a reader needs to see.
      ...(since.length > 0 && { examples: examplesOf(since) }),
      prs_since_fix: compared.some(isAfterFix) ? countPulls(since) : null,
      diagnostic_category: commonestCategory(sightings),
      rule,
      check,
      tracking: trackingStatus(topic, search, seenAt),
    };
  });
  topics.sort((a, b) => b.prs - a.prs || b.per_pr.count - a.per_pr.count);
  return { topics, uncategorised: group(null) };
}

export function mineCategories(compared: AuditDigest[]): CategoryFigures[] {
  const byCategory = groupBy(gapSightings(compared), ({ finding }) => finding.category);
  const gaps = compared.map(gapsOf);
  return DIAGNOSTIC_CATEGORIES.filter((id) => byCategory.has(id))
    .map((id) => ({
      id,
      share: clusteredShare(
        gaps.map((own) => ({
          hits: countWhere(own, ({ category }) => category === id),
          size: own.length,
        })),
      ),
      examples: examplesOf(byCategory.get(id) ?? []),
    }))
    .sort((a, b) => b.share.count - a.share.count);
}

function commonestCategory(sightings: Sighting[]): DiagnosticCategory {
  const counts = tally(
    DIAGNOSTIC_CATEGORIES,
    sightings.map(({ finding }) => finding.category),
  );
  return DIAGNOSTIC_CATEGORIES.reduce((best, id) => (counts[id] > counts[best] ? id : best));
}
