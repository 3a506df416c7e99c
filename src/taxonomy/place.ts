import type { Audit, Gap } from '../model/audit.js';
import { unique } from '../util/collections.js';
import { bestFit } from './best-fit.js';
import type { TopicInput } from './comment-words.js';
import { fitsOf, reasonFor } from './fit.js';
import { findTopic, type Taxonomy } from './taxonomy.js';

export interface Placement {
  /** A topic's id, or null for uncategorised. */
  topic: string | null;
  reason: string;
}

export function placeInTopic(taxonomy: Taxonomy, comment: TopicInput): Placement {
  const chosen = bestFit(taxonomy, comment);
  if (!chosen) return { topic: null, reason: 'fits no topic' };
  return { topic: chosen.topic.id, reason: reasonFor(chosen) };
}

type PlacedByOthers = Pick<Gap, 'topic' | 'judged_topic' | 'topics_offered'>;

/**
 * A person's choice wins, then a model's, then the topics' own signals. A person's that names no
 * topic leaves the gap uncategorised until it does.
 */
export function topicOfGap(taxonomy: Taxonomy, gap: TopicInput & PlacedByOthers): Placement {
  if (!gap.topic) return judgedPlacement(taxonomy, gap) ?? placeInTopic(taxonomy, gap);
  const topic = findTopic(taxonomy, gap.topic);
  if (topic) return { topic: topic.id, reason: 'chosen in a correction' };
  return { topic: null, reason: `corrected to "${gap.topic}", which is not in the taxonomy` };
}

function judgedPlacement(
  taxonomy: Taxonomy,
  gap: TopicInput & PlacedByOthers,
): Placement | undefined {
  const { judged_topic, topics_offered = [], kind } = gap;
  // A model is not told a gap's kind, so a topic that goes by kind is not its to overrule.
  const goesByKind = taxonomy.topics.some(({ kinds }) => kinds.some((each) => each === kind));
  const bySignals = goesByKind
    ? findTopic(taxonomy, placeInTopic(taxonomy, gap).topic ?? '')
    : null;
  if (judged_topic === undefined || bySignals?.kinds.some((each) => each === kind)) return;
  if (judged_topic !== null) {
    const topic = findTopic(taxonomy, judged_topic);
    return topic && { topic: topic.id, reason: 'chosen by the judge' };
  }
  // Until the judge is asked again, a topic that was added since may take the gap by its signals.
  const offered = new Set(topics_offered.map((id) => findTopic(taxonomy, id)));
  const fit = fitsOf(taxonomy.topics, gap).find(({ topic }) => !offered.has(topic));
  if (fit) return { topic: fit.topic.id, reason: reasonFor(fit) };
  return { topic: null, reason: 'fits no topic, says the judge' };
}

/** A gap in its topic, with what is needed to count and to cite it. */
export interface PlacedGap
  extends TopicInput,
    Pick<
      Gap,
      'url' | 'severity' | 'serious' | 'diagnostic_category' | 'created_at' | 'before_first_review'
    > {
  pr: string;
  kind: Gap['kind'];
  /** Null if it is uncategorised. */
  topic: string | null;
  reason: string;
}

/** Leaves out what the judge found unclear: a rule or a topic should rest on definite gaps. */
export function placeGaps(
  taxonomy: Taxonomy,
  { pr, gaps }: Pick<Audit, 'pr' | 'gaps'>,
): PlacedGap[] {
  return gaps
    .filter(({ unclear }) => !unclear)
    .map((gap) => {
      const { url, text, path, code, kind, severity, diagnostic_category, created_at } = gap;
      const kept = { url, text, path, code, kind, severity, diagnostic_category, created_at };
      const { serious, before_first_review } = gap;
      return { pr, ...kept, serious, before_first_review, ...topicOfGap(taxonomy, gap) };
    });
}

export function countPulls(gaps: Pick<PlacedGap, 'pr'>[]): number {
  return unique(gaps.map(({ pr }) => pr)).length;
}
