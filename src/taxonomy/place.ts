import type { Gap } from '../model/audit.js';
import { type Fit, fitsOf, reasonFor } from './fit.js';
import type { Remark } from './reading.js';
import { findTopic, type Taxonomy } from './taxonomy.js';

export interface Placement {
  /** A topic's id, or null for uncategorised. */
  topic: string | null;
  reason: string;
}

/**
 * The core topic that fits best, else the first later topic that fits. How well a remark fits
 * depends on that topic alone, so a topic added at the end can take nothing from another.
 */
export function placeInTopic(taxonomy: Taxonomy, remark: Remark): Placement {
  const fits = fitsOf(taxonomy.topics, remark);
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
export function topicOfGap(taxonomy: Taxonomy, gap: Remark & Pick<Gap, 'topic'>): Placement {
  if (!gap.topic) return placeInTopic(taxonomy, gap);
  const topic = findTopic(taxonomy, gap.topic);
  if (topic) return { topic: topic.id, reason: 'chosen in a correction' };
  return { topic: null, reason: `corrected to "${gap.topic}", which is not in the taxonomy` };
}
