import { existsSync } from 'node:fs';
import { type Citation, citationOf } from '../../taxonomy/citations.js';
import { countPulls, type PlacedGap } from '../../taxonomy/placed-gap.js';
import { type Candidate, proposeTopics } from '../../taxonomy/propose.js';
import type { Topic } from '../../taxonomy/taxonomy.js';
import { groupBy } from '../../util/collections.js';
import type { Context } from '../../workspace/context.js';
import { type GapFilter, parseCount, requireTopic, storedGaps } from './gaps.js';
import { loadTaxonomy } from './pin.js';

interface Tally {
  gaps: number;
  prs: number;
}

interface TopicSummary
  extends Tally,
    Pick<Topic, 'id' | 'title' | 'definition' | 'aliases' | 'issues'> {
  fixed_on: string | null;
}

export interface TopicList {
  /** Null while the workspace still uses the starter. */
  file: string | null;
  revision: number;
  audits: number;
  topics: TopicSummary[];
  uncategorised: Tally;
}

export interface GapList {
  /** Null for the uncategorised gaps. */
  topic: TopicSummary | null;
  audits: number;
  gaps: (Citation & { reason: string })[];
}

export interface Proposal {
  audits: number;
  uncategorised: Tally;
  candidates: Candidate[];
}

export function listTopics(context: Context, filter: GapFilter): TopicList {
  const taxonomy = loadTaxonomy(context);
  const { audits, gaps } = storedGaps(context, taxonomy, filter);
  const byTopic = groupBy(gaps, ({ topic }) => topic);
  const file = context.workspace.paths.taxonomy;
  return {
    file: existsSync(file) ? file : null,
    revision: taxonomy.revision,
    audits,
    topics: taxonomy.topics.map((topic) => summaryOf(topic, byTopic.get(topic.id) ?? [])),
    uncategorised: tallyOf(byTopic.get(null) ?? []),
  };
}

export function listGaps(context: Context, name: string, filter: GapFilter): GapList {
  const taxonomy = loadTaxonomy(context);
  const topic = /^uncategori[sz]ed$/i.test(name) ? null : requireTopic(taxonomy, name);
  const { audits, gaps } = storedGaps(context, taxonomy, filter);
  const own = gaps.filter((gap) => gap.topic === (topic?.id ?? null));
  return {
    topic: topic && summaryOf(topic, own),
    audits,
    gaps: own.map((gap) => ({ ...citationOf(gap), reason: gap.reason })),
  };
}

export function proposeCandidates(
  context: Context,
  options: GapFilter & { minPrs?: string | undefined; limit?: string | undefined },
): Proposal {
  const leastPulls = parseCount(options.minPrs ?? 2, '--min-prs');
  const most = parseCount(options.limit ?? 10, '--limit');
  const taxonomy = loadTaxonomy(context);
  const { audits, gaps } = storedGaps(context, taxonomy, options);
  return {
    audits,
    uncategorised: tallyOf(gaps.filter(({ topic }) => topic === null)),
    candidates: proposeTopics(taxonomy, gaps, { leastPulls, most }),
  };
}

function summaryOf(topic: Topic, gaps: PlacedGap[]): TopicSummary {
  const { id, title, definition, aliases, issues, fixedOn } = topic;
  return { id, title, definition, aliases, issues, fixed_on: fixedOn, ...tallyOf(gaps) };
}

function tallyOf(gaps: PlacedGap[]): Tally {
  return { gaps: gaps.length, prs: countPulls(gaps) };
}
