import { typedWord } from '../files/validate.js';
import type { Model } from '../judges/model/connection.js';
import { type TrackingStatus, trackingStatus } from '../mine/gaps/tracking-status.js';
import {
  type ComparedPull,
  LEAST_PULLS,
  type PlannedRemedy,
  planRemedies,
  recurrences,
  remediesFor,
} from '../mine/remedy.js';
import { draftOf, type RemedyDraft, reReviewDraft } from '../suggest/drafts.js';
import { INSTRUCTION_FILES } from '../suggest/instruction-files.js';
import { ruleWriting } from '../suggest/model-rules.js';
import { countPulls, type PlacedGap } from '../taxonomy/place.js';
import type { Taxonomy } from '../taxonomy/taxonomy.js';
import { suggestName } from '../util/closest-name.js';
import { hasCode, messageOf, UsageError } from '../util/errors.js';
import { counted } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import type { JudgeOptions } from './audit/choose-judge.js';
import { readInstructionHistory, withFixDates } from './instruction-history.js';
import { type GapFilter, parseCount, requireTopic, storedGaps } from './taxonomy/gaps.js';
import { chosenModel } from './taxonomy/model.js';
import { loadTaxonomy } from './taxonomy/pin.js';

const FORMATS = ['agents', 'copilot', 'coderabbit', 'issue'] as const;
export type SuggestFormat = (typeof FORMATS)[number];

export interface SuggestOptions extends GapFilter, JudgeOptions {
  format?: string | undefined;
  topic?: string[] | undefined;
  minPrs?: string | undefined;
  limit?: string | undefined;
}

export interface DraftIssue {
  topic: string;
  title: string;
  definition: string;
  label: string;
  tracking: TrackingStatus;
  gaps: number;
  prs: number;
  drafts: RemedyDraft[];
}

export interface Suggestion {
  format: SuggestFormat;
  audits: number;
  /** Empty in the `issue` format, as `issues` is in the others. */
  drafts: RemedyDraft[];
  issues: DraftIssue[];
  /** The model that was asked to write the rules, or null. */
  model: string | null;
  /** The topics whose call to that model failed. Each has the taxonomy's sentence instead. */
  failed: string[];
  /** Where each bot that has gaps takes its rules. `file` is null for a dashboard, or if unknown. */
  files: { agent: string; file: string | null; note: string | null }[];
}

interface DraftRequest {
  taxonomy: Taxonomy;
  repos: string[];
  gaps: PlacedGap[];
  compared: ComparedPull[];
  leastPulls: number;
  most: number;
  isNamed: boolean;
  model: Model | undefined;
  /** Filled as calls fail. */
  failed: string[];
}

const CITATIONS = { rule: 3, issue: 8 };

/** Drafts what would close the recurring gaps of the stored audits. */
export async function suggest(context: Context, options: SuggestOptions): Promise<Suggestion> {
  const format = parseFormat(options.format ?? 'agents');
  const pinned = loadTaxonomy(context);
  const named = options.topic?.map((name) => requireTopic(pinned, name).id);
  const leastPulls = parseCount(options.minPrs ?? (named ? 1 : LEAST_PULLS), '--min-prs');
  const most = parseCount(options.limit ?? 8, '--limit');
  const model = await chosenModel(context, options);
  const { audits, repos, bots, compared, gaps: all } = await storedGaps(context, pinned, options);
  const taxonomy = withFixDates(pinned, readInstructionHistory(context, repos), repos);
  const gaps = all.filter(({ topic }) => named?.includes(topic ?? '') ?? true);
  const failed: string[] = [];
  const isNamed = named !== undefined;
  const request = { taxonomy, repos, gaps, compared, leastPulls, most, isNamed, model, failed };
  const drafts = format === 'issue' ? [] : await draftChanges(context, request);
  const issues = format === 'issue' ? await draftIssues(context, request) : [];
  if (audits === 0) {
    context.reporter.info('No stored audit matches. `reviewgap report` makes audits.');
  } else if (drafts.length + issues.length === 0) {
    context.reporter.info(
      `Nothing to draft: ${whyNothing(format, request)} in ${counted(audits, 'audit')}.`,
    );
  } else if (repos.length > 1 && !options.repos) {
    context.reporter.info(`Drawn from ${repos.length} repositories; --repo drafts for one.`);
  }
  return {
    format,
    audits,
    drafts,
    issues,
    model: model?.label ?? null,
    failed: failed.sort(),
    files: bots.map(fileOf),
  };
}

function whyNothing(format: SuggestFormat, { leastPulls, model, isNamed }: DraftRequest): string {
  const often = leastPulls > 1 ? ` on ${leastPulls} PRs or more` : '';
  if (format === 'issue' && !isNamed) return `no untracked topic has gaps${often}`;
  const topics = isNamed ? 'no topic that you named' : 'no topic';
  return `${topics} has gaps${often}${model ? ' that make a rule' : ''}`;
}

async function draftChanges(context: Context, request: DraftRequest): Promise<RemedyDraft[]> {
  const { taxonomy, gaps, compared, leastPulls, most } = request;
  const { topics, unseen } = planRemedies(taxonomy.topics, gaps, leastPulls, compared);
  const planned = firstTopics(context, topics, most).flat();
  const drafts = await draftAll(context, request, planned, {
    citations: CITATIONS.rule,
    isWanted: request.isNamed,
  });
  return unseen.length > 0 ? [...drafts, reReviewDraft(unseen, CITATIONS.rule)] : drafts;
}

/**
 * The model, if there is one, writes the rules. Where its call fails, the taxonomy's words stand.
 * Where it finds no rule, a stock sentence would be noise, so that is printed only if `isWanted`.
 */
async function draftAll(
  { reporter }: Context,
  { model, leastPulls, failed }: DraftRequest,
  plans: PlannedRemedy<PlacedGap>[],
  { citations, isWanted }: { citations: number; isWanted: boolean },
): Promise<RemedyDraft[]> {
  if (!model) return plans.map((planned) => draftOf(planned, citations));
  const rules = plans.filter(({ remedy }) => remedy === 'rule');
  const writings = new Map(rules.map((planned) => [planned, ruleWriting(planned, leastPulls)]));
  const cost = await model.describeCost([...writings.values()].map(({ question }) => question));
  if (cost) reporter.info(cost);

  const draftsFor = async (planned: PlannedRemedy<PlacedGap>): Promise<RemedyDraft[]> => {
    const [writing, usual] = [writings.get(planned), draftOf(planned, citations)];
    if (!writing) return [usual];
    const { id } = planned.topic;
    try {
      const drafts = writing.draftsOf(await model.ask(writing.question));
      if (drafts.length > 0) return drafts;
      const isKept = isWanted || usual.source !== 'stock';
      const rest = isKept ? '' : ` --topic ${id} prints its stock sentence.`;
      reporter.warn(`${model.label} found no rule in the comments of ${id}.${rest}`);
      return isKept ? [usual] : [];
    } catch (error) {
      if (hasCode(error, 'judge-unusable')) throw error;
      reporter.warn(`No model wrote the rule for ${id}. ${messageOf(error)}`);
      failed.push(id);
      return [usual];
    }
  };
  return (await Promise.all(plans.map(draftsFor))).flat();
}

function fileOf(agent: string): Suggestion['files'][number] {
  const known = INSTRUCTION_FILES.get(agent);
  if (!known) return { agent, file: null, note: 'see its documentation' };
  return {
    agent,
    file: known.rulesIn,
    note: known.note ?? (known.rulesIn ? null : 'its dashboard'),
  };
}

/** A topic that may have an issue already is passed over, unless it was asked for by name. */
async function draftIssues(context: Context, request: DraftRequest): Promise<DraftIssue[]> {
  const { taxonomy, repos, leastPulls, most, isNamed } = request;
  const recurring = recurrences(taxonomy.topics, request.gaps, leastPulls, request.compared);
  if (recurring.length === 0) return [];
  const { trackingFor } = await import('./tracking.js');
  const search = await trackingFor(context, repos, taxonomy, { save: false });
  const untracked = recurring.flatMap((entry) => {
    const seenAt = entry.gaps.map(({ created_at }) => created_at);
    const tracking = trackingStatus(entry.topic, search, seenAt);
    if (tracking.issues.length === 0 || isNamed) return [{ ...entry, tracking }];
    const refs = tracking.issues.map(({ ref }) => ref).join(', ');
    const verb = tracking.status === 'known' ? 'is' : 'may be';
    context.reporter.info(`Passed over ${entry.topic.id}: it ${verb} tracked in ${refs}.`);
    return [];
  });
  if (untracked.some(({ tracking }) => tracking.status === 'not-searched')) {
    const why = search?.unlabelled?.length
      ? `No issue of ${search.unlabelled.join(', ')} has the label ${search.label}`
      : 'Tracking issues were not searched';
    context.reporter.warn(`${why}, so these topics may not be novel.`);
  }
  const shown = firstTopics(context, untracked, most);
  const planned = shown.flatMap((entry) => remediesFor(entry, 1));
  const drafts = await draftAll(context, request, planned, {
    citations: CITATIONS.issue,
    isWanted: true,
  });
  return shown.map(({ topic, gaps, tracking }) => ({
    topic: topic.id,
    title: topic.title,
    definition: topic.definition,
    label: context.workspace.config.trackingLabel,
    tracking,
    gaps: gaps.length,
    prs: countPulls(gaps),
    drafts: drafts.filter((draft) => draft.topic === topic.id),
  }));
}

function firstTopics<T>({ reporter }: Context, all: T[], most: number): T[] {
  if (all.length > most)
    reporter.info(`Showing ${most} of ${all.length} topics; --limit shows more.`);
  return all.slice(0, most);
}

/** The name of the file will do too. */
function parseFormat(text: string): SuggestFormat {
  const name = text.replace(/^(?:\.github\/|\.)|(?:-instructions)?\.(?:md|ya?ml)$/gi, '');
  const format = typedWord(FORMATS).safeParse(name).data;
  if (format) return format;
  throw new UsageError(`--format "${text}" is unknown.`, { hint: suggestName(name, FORMATS) });
}
