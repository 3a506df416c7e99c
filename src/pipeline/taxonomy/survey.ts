import { existsSync } from 'node:fs';
import type { Model } from '../../judges/model/connection.js';
import type { Audit } from '../../model/audit.js';
import { type Citation, citationOf, type PlacedComment } from '../../taxonomy/citations.js';
import { countPulls, type PlacedGap, placeInTopic } from '../../taxonomy/place.js';
import {
  type HumanOnly,
  type ProposalLimits,
  proposeTopics,
  type TopicCandidate,
} from '../../taxonomy/propose.js';
import type { Taxonomy, Topic } from '../../taxonomy/taxonomy.js';
import { groupBy } from '../../util/collections.js';
import type { Context } from '../../workspace/context.js';
import type { JudgeOptions } from '../audit/choose-judge.js';
import { type GapFilter, parseCount, requireTopic, storedGaps } from './gaps.js';
import { chosenModel } from './model.js';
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
  /** The model that grouped the comments by meaning, or null. */
  model: string | null;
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
  options: GapFilter & JudgeOptions & { minPrs?: string | undefined; limit?: string | undefined },
): Promise<Proposal> {
  const leastPulls = parseCount(options.minPrs ?? 2, '--min-prs');
  const most = parseCount(options.limit ?? 10, '--limit');
  const taxonomy = loadTaxonomy(context);
  const model = await chosenModel(context, options);
  const unreviewed: PlacedComment[] = [];
  const { audits, gaps } = await storedGaps(context, taxonomy, options, (audit) => {
    unreviewed.push(...unreviewedOf(taxonomy, audit));
  });
  const [found, limits] = [
    { gaps, unreviewed },
    { leastPulls, most },
  ];
  return {
    audits,
    uncategorised: countsOf(gaps.filter(({ topic }) => topic === null)),
    candidates: model
      ? await groupByMeaning(context, model, taxonomy, found, limits)
      : proposeTopics(taxonomy, found, limits),
    model: model?.label ?? null,
  };
}

async function groupByMeaning(
  { reporter }: Context,
  model: Model,
  taxonomy: Taxonomy,
  found: HumanOnly,
  limits: ProposalLimits,
): Promise<TopicCandidate[]> {
  if (countPulls([...found.gaps, ...found.unreviewed]) < limits.leastPulls) return [];
  const { topicGrouping } = await import('../../suggest/model-topics.js');
  const { question, candidatesOf, shown, of } = topicGrouping(taxonomy, found, limits);
  if (shown < of) {
    reporter.info(
      `The model reads ${shown} of ${of} comments, the uncategorised first. --repo and --since narrow them.`,
    );
  }
  const cost = await model.describeCost([question]);
  if (cost) reporter.info(cost);
  return candidatesOf(await model.ask(question));
}

/** These are no gaps, but they show as well as gaps do what a team keeps asking for. */
function unreviewedOf(taxonomy: Taxonomy, { pr, unreviewed_findings }: Audit): PlacedComment[] {
  return unreviewed_findings
    .filter(({ unclear }) => !unclear)
    .map(({ url, text, path, code, severity, serious, created_at }) => {
      const comment = { pr, url, text, path, code, severity, serious, created_at };
      return { ...comment, ...placeInTopic(taxonomy, comment) };
    });
}

function summaryOf(topic: Topic, gaps: PlacedGap[]): TopicSummary {
  const { id, title, definition, aliases, issues, fixedOn } = topic;
  return { id, title, definition, aliases, issues, fixed_on: fixedOn, ...countsOf(gaps) };
}

function countsOf(gaps: PlacedGap[]): GapCounts {
  return { gaps: gaps.length, prs: countPulls(gaps) };
}
