import { countPulls } from '../../taxonomy/place.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import type { AuditDigest } from '../digest.js';
import { type FindingOnPull, gapsWithPulls } from '../examples.js';
import type { TopicFigures } from '../figures/gaps.js';
import { adviceFor, LEAST_PULLS, type OpenGap, planRemedies, recurrences } from '../remedy.js';

/** By a topic's id, the first thing that `suggest` drafts for it from these PRs. */
export function plannedDrafts(
  { topics }: Taxonomy,
  compared: AuditDigest[],
): Map<string, TopicFigures['draft']> {
  const gaps = gapsWithPulls(compared).flatMap(openGap);
  const plan = planRemedies(topics, gaps, LEAST_PULLS, compared);
  const main = plan.topics.flatMap((remedies) => remedies.slice(0, 1));
  const others = topics.filter((topic) => !main.some((planned) => planned.topic === topic));
  const unseen = recurrences(others, plan.unseen, LEAST_PULLS, compared).map((entry) => ({
    ...entry,
    remedy: 're-review' as const,
  }));
  return new Map(
    [...main, ...unseen].map((planned, at) => [
      planned.topic.id,
      {
        rank: at + 1,
        remedy: planned.remedy,
        prs: countPulls(planned.gaps),
        advice: adviceFor(planned),
      },
    ]),
  );
}

function openGap({ digest, finding }: FindingOnPull): OpenGap[] {
  const { status: kind, category, unclear, topic, severity, serious, created_at } = finding;
  if (unclear || category === null || kind === 'matched' || kind === 'unreviewed') return [];
  const before_first_review = finding.before_first_review ?? undefined;
  const labels = { topic, kind, diagnostic_category: category, severity, serious };
  return [{ pr: digest.pr, ...labels, created_at, before_first_review }];
}
