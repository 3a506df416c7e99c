import type { Audit, Gap, JudgeAnswers } from '../../model/audit.js';
import type { ClassifiedPull } from '../../model/classified-pull.js';
import { pointId, splitPointId } from '../../model/finding.js';
import type { Evidence, PointLabels, TopicLabels } from '../../model/judgement.js';
import { findTopic, type Taxonomy, topicChoices } from '../../taxonomy/taxonomy.js';
import { unique } from '../../util/collections.js';
import { evidenceOf } from '../evidence.js';
import { mapPoints } from './basis.js';
import { combine } from './combine.js';

// A model places each finding once, when it reads the PR. It is asked again only about a gap that
// fitted no topic, and only with the topics added since, so that a new topic takes from no other.

/** The gaps to ask about again, each as a comment, with the topics to offer. Null if there are none. */
export function uncategorisedEvidence(
  pull: ClassifiedPull,
  { gaps }: Audit,
  taxonomy: Taxonomy,
): Evidence | null {
  const isNewTo = (gap: Gap, id: string): boolean =>
    !gap.topics_offered?.some((offered) => findTopic(taxonomy, offered)?.id === id);
  const open = gaps.filter(
    (gap) => isUnplaced(gap, taxonomy) && taxonomy.topics.some(({ id }) => isNewTo(gap, id)),
  );
  if (open.length === 0) return null;
  const { comments, ...evidence } = evidenceOf(pull);
  return {
    ...evidence,
    comments: open.flatMap((gap) => {
      const id = gap.id.slice(gap.id.lastIndexOf('#') + 1);
      const comment = comments.find((each) => each.id === splitPointId(id).comment);
      return comment ? { ...comment, id, text: gap.text, before: [], after: [] } : [];
    }),
    agent_findings: [],
    topics: topicChoices(taxonomy).filter(({ id }) => open.some((gap) => isNewTo(gap, id))),
  };
}

/**
 * The kept answers with new topics for the points of `uncategorisedEvidence`. Only the answers in use
 * change: another judge may have found a topic for the same comment, or divided it otherwise.
 */
export function withTopics(
  pull: ClassifiedPull,
  kept: JudgeAnswers[],
  labels: TopicLabels[],
  { topics = [] }: Evidence,
): JudgeAnswers[] {
  const chosen = new Map(labels.map(({ id, topic }) => [id, topic]));
  const placed = (point: PointLabels, topic: string | null | undefined): PointLabels => {
    if (topic === undefined || point.topic === undefined) return point;
    const offered = unique([...(point.topics_offered ?? []), ...topics.map(({ id }) => id)]);
    return { ...point, topic, topics_offered: topic === null ? offered : undefined };
  };
  const { parts } = combine(pull, kept);
  return kept.map((answers) => {
    const inUse = parts.find(({ source }) => source === answers)?.comments ?? [];
    const comments = answers.comparison.comments.map((comment) =>
      inUse.includes(comment.id)
        ? mapPoints(comment, (point, index) =>
            placed(point, chosen.get(pointId(comment.id, index + 1))),
          )
        : comment,
    );
    return { ...answers, comparison: { ...answers.comparison, comments } };
  });
}

/** The model found no topic for it, or one that has since been deleted, and no person has chosen. */
function isUnplaced({ unclear, topic, judged_topic }: Gap, taxonomy: Taxonomy): boolean {
  if (unclear || topic !== null || judged_topic === undefined) return false;
  return judged_topic === null || !findTopic(taxonomy, judged_topic);
}
