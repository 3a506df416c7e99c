import type { Audit, Gap } from '../model/audit.js';
import { unique } from '../util/collections.js';
import { topicOfGap } from './place.js';
import type { Remark } from './reading.js';
import type { Taxonomy } from './taxonomy.js';

/** A gap in its topic, with what is needed to count and to cite it. */
export interface PlacedGap
  extends Remark,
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
