import { existsSync } from 'node:fs';
import { type Citation, citationOf } from '../../taxonomy/citations.js';
import { countPulls, type PlacedGap } from '../../taxonomy/place.js';
import { proposeTopics, type TopicCandidate } from '../../taxonomy/propose.js';
import type { Topic } from '../../taxonomy/taxonomy.js';
import { groupBy } from '../../util/collections.js';
import type { Context } from '../../workspace/context.js';
import { type GapFilter, parseCount, requireTopic, storedGaps } from './gaps.js';
import { loadTaxonomy } from './pin.js';

interface GapCounts {
  gaps: number;
  prs: number;
}

interface TopicSummary
  extends GapCounts,
    Pick<Topic, 'id' | 'title' | 'definition' | 'aliases' | 'issues'> {
  fixed_on: string | null;
}

export interface TopicList {
  /** Null while the workspace still uses the starter. */
  file: string | null;
  revision: number;
  audits: number;
  topics: TopicSummary[];
  uncategorised: GapCounts;
}

export interface GapList {
  /** Null for the uncategorised gaps. */
  topic: TopicSummary | null;
  audits: number;
  gaps: (Citation & { reason: string })[];
}

export interface Proposal {
  audits: number;
  uncategorised: GapCounts;
  candidates: TopicCandidate[];
}

export async function listTopics(context: Context, filter: GapFilter): Promise<TopicList> {
  const taxonomy = loadTaxonomy(context);
  const { audits, gaps } = await storedGaps(context, taxonomy, filter);
  const byTopic = groupBy(gaps, ({ topic }) => topic);
  const file = context.workspace.paths.taxonomy;
  return {
    file: existsSync(file) ? file : null,
    revision: taxonomy.revision,
    audits,
    topics: taxonomy.topics.map((topic) => summaryOf(topic, byTopic.get(topic.id) ?? [])),
    uncategorised: countsOf(byTopic.get(null) ?? []),
  };
}

export async function listGaps(
  context: Context,
  name: string,
  filter: GapFilter,
): Promise<GapList> {
  const taxonomy = loadTaxonomy(context);
  const topic = /^uncategori[sz]ed$/i.test(name) ? null : requireTopic(taxonomy, name);
  const { audits, gaps } = await storedGaps(context, taxonomy, filter);
  const own = gaps.filter((gap) => gap.topic === (topic?.id ?? null));
  return {
    topic: topic && summaryOf(topic, own),
    audits,
    gaps: own.map((gap) => ({ ...citationOf(gap), reason: gap.reason })),
  };
}

export async function proposeCandidates(
  context: Context,
  options: GapFilter & { minPrs?: string | undefined; limit?: string | undefined },
): Promise<Proposal> {
  const leastPulls = parseCount(options.minPrs ?? 2, '--min-prs');
  const most = parseCount(options.limit ?? 10, '--limit');
  const taxonomy = loadTaxonomy(context);
  const { audits, gaps } = await storedGaps(context, taxonomy, options);
  return {
    audits,
    uncategorised: countsOf(gaps.filter(({ topic }) => topic === null)),
    candidates: proposeTopics(taxonomy, gaps, { leastPulls, most }),
  };
}

function summaryOf(topic: Topic, gaps: PlacedGap[]): TopicSummary {
  const { id, title, definition, aliases, issues, fixedOn } = topic;
  return { id, title, definition, aliases, issues, fixed_on: fixedOn, ...countsOf(gaps) };
}

function countsOf(gaps: PlacedGap[]): GapCounts {
  return { gaps: gaps.length, prs: countPulls(gaps) };
}
