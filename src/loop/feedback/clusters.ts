import type { Audit } from '../../model/audit.js';
import { topicOfGap } from '../../taxonomy/place.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import { groupBy, unique } from '../../util/collections.js';
import { compareText } from '../../util/text.js';

export interface Cluster {
  category: string;
  items: string[];
  authors: string[];
  /** Gaps of this category in the stored audits. Null if there is no audit. */
  past_gaps: number | null;
}

/** What the workspace knows from earlier pull requests. */
export interface PastReviews {
  taxonomy: Taxonomy;
  audits: AsyncIterable<Audit>;
}

interface Member {
  id: string;
  author: string;
  category: string | null;
}

/** Two or more items of one category, largest first. The audits are read only if there are any. */
export async function clustersOf(open: Member[], history: PastReviews): Promise<Cluster[]> {
  const groups = [...groupBy(open, ({ category }) => category)].flatMap(([category, members]) =>
    category !== null && members.length > 1 ? [{ category, members }] : [],
  );
  const past = groups.length > 0 ? await countGaps(history) : null;
  return groups
    .map(({ category, members }) => ({
      category,
      items: members.map(({ id }) => id),
      authors: unique(members.map(({ author }) => author)),
      past_gaps: past && (past.get(category) ?? 0),
    }))
    .sort((a, b) => b.items.length - a.items.length || compareText(a.category, b.category));
}

/** An unclear finding is no known gap, here as in the report. */
async function countGaps({
  taxonomy,
  audits,
}: PastReviews): Promise<Map<string | null, number> | null> {
  let counts: Map<string | null, number> | null = null;
  for await (const { gaps } of audits) {
    counts ??= new Map();
    for (const gap of gaps.filter(({ unclear }) => !unclear)) {
      const { topic } = topicOfGap(taxonomy, gap);
      counts.set(topic, (counts.get(topic) ?? 0) + 1);
    }
  }
  return counts;
}
