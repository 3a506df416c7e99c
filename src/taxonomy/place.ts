import type { Audit, Gap } from '../model/audit.js';
import { unique } from '../util/collections.js';
import type { TopicInput } from './comment-words.js';
import { type Fit, fitsOf, reasonFor } from './fit.js';
import { findTopic, type Taxonomy } from './taxonomy.js';

export interface Placement {
  /** A topic's id, or null for uncategorised. */
  topic: string | null;
  reason: string;
}

/**
 * The core topic that fits best, else the first later topic that fits. How well a comment fits
 * depends on that topic alone, so a topic added at the end can take nothing from another.
 */
export function placeInTopic(taxonomy: Taxonomy, comment: TopicInput): Placement {
  const fits = fitsOf(taxonomy.topics, comment);
  const core = fits.filter(({ index }) => index < taxonomy.coreSize);
  const fit = core.reduce<Fit | undefined>(
    (best, next) => (best && best.score >= next.score ? best : next),
    undefined,
  );
  const chosen = fit ?? fits[0];
  if (!chosen) return { topic: null, reason: 'fits no topic' };
  return { topic: chosen.topic.id, reason: reasonFor(chosen) };
}

/** A person's choice wins. One that names no topic leaves the gap uncategorised until it does. */
export function topicOfGap(taxonomy: Taxonomy, gap: TopicInput & Pick<Gap, 'topic'>): Placement {
  if (!gap.topic) return placeInTopic(taxonomy, gap);
  const topic = findTopic(taxonomy, gap.topic);
  if (topic) return { topic: topic.id, reason: 'chosen in a correction' };
  return { topic: null, reason: `corrected to "${gap.topic}", which is not in the taxonomy` };
}

/** A gap in its topic, with what is needed to count and to cite it. */
export interface PlacedGap
  extends TopicInput,
    Pick<Gap, 'url' | 'severity' | 'diagnostic_category' | 'created_at'> {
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
      return { pr, ...kept, ...topicOfGap(taxonomy, gap) };
    });
}

export function countPulls(gaps: Pick<PlacedGap, 'pr'>[]): number {
  return unique(gaps.map(({ pr }) => pr)).length;
}
