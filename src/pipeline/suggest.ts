import { typedWord } from '../files/validate.js';
import { type TrackingStatus, trackingStatus } from '../mine/tracking-status.js';
import { draftsFor, type RemedyDraft, recurrences, reReviewDrafts } from '../suggest/drafts.js';
import { remedyFor } from '../suggest/remedy.js';
import { countPulls, type PlacedGap } from '../taxonomy/place.js';
import type { Taxonomy } from '../taxonomy/taxonomy.js';
import { suggestName } from '../util/closest-name.js';
import { UsageError } from '../util/errors.js';
import { counted } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import { type GapFilter, parseCount, requireTopic, storedGaps } from './taxonomy/gaps.js';
import { loadTaxonomy } from './taxonomy/pin.js';

const FORMATS = ['agents', 'copilot', 'coderabbit', 'issue'] as const;
export type SuggestFormat = (typeof FORMATS)[number];

export interface SuggestOptions extends GapFilter {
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
}

interface DraftRequest {
  taxonomy: Taxonomy;
  repos: string[];
  gaps: PlacedGap[];
  leastPulls: number;
  most: number;
  isNamed: boolean;
}

const CITATIONS = { rule: 3, issue: 8 };

/** Drafts what would close the recurring gaps of the stored audits. */
export async function suggest(context: Context, options: SuggestOptions): Promise<Suggestion> {
  const format = parseFormat(options.format ?? 'agents');
  const taxonomy = loadTaxonomy(context);
  const named = options.topic?.map((name) => requireTopic(taxonomy, name).id);
  const leastPulls = parseCount(options.minPrs ?? (named ? 1 : 2), '--min-prs');
  const most = parseCount(options.limit ?? 8, '--limit');
  const { audits, repos, gaps: all } = await storedGaps(context, taxonomy, options);
  const gaps = all.filter(({ topic }) => named?.includes(topic ?? '') ?? true);
  const request = { taxonomy, repos, gaps, leastPulls, most, isNamed: named !== undefined };
  const drafts = format === 'issue' ? [] : draftChanges(context, request);
  const issues = format === 'issue' ? await draftIssues(context, request) : [];
  if (audits === 0) {
    context.reporter.info('No stored audit matches. `reviewgap report` makes audits.');
  } else if (drafts.length + issues.length === 0) {
    const subject = format === 'issue' ? 'untracked topic' : 'topic';
    context.reporter.info(
      `Nothing to draft: no ${subject} has gaps on ${counted(leastPulls, 'PR')} or more in ${counted(audits, 'audit')}.`,
    );
  } else if (repos.length > 1 && !options.repos) {
    context.reporter.info(`Drawn from ${repos.length} repositories; --repo drafts for one.`);
  }
  return { format, audits, drafts, issues };
}

function draftChanges(
  context: Context,
  { taxonomy, gaps, leastPulls, most }: DraftRequest,
): RemedyDraft[] {
  const limits = { leastPulls, citations: CITATIONS.rule };
  const isUnseen = (gap: PlacedGap): boolean => remedyFor(gap) === 're-review';
  const recurring = recurrences(
    taxonomy.topics,
    gaps.filter((gap) => !isUnseen(gap)),
    leastPulls,
  );
  return [
    ...firstTopics(context, recurring, most).flatMap((entry) => draftsFor(entry, limits)),
    ...reReviewDrafts(gaps.filter(isUnseen), limits),
  ];
}

/** A topic that may have an issue already is passed over, unless it was asked for by name. */
async function draftIssues(context: Context, request: DraftRequest): Promise<DraftIssue[]> {
  const { taxonomy, repos, leastPulls, most, isNamed } = request;
  const recurring = recurrences(taxonomy.topics, request.gaps, leastPulls);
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
  return firstTopics(context, untracked, most).map(({ topic, gaps, tracking }) => ({
    topic: topic.id,
    title: topic.title,
    definition: topic.definition,
    label: context.workspace.config.trackingLabel,
    tracking,
    gaps: gaps.length,
    prs: countPulls(gaps),
    drafts: draftsFor({ topic, gaps }, { leastPulls: 1, citations: CITATIONS.issue }),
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
