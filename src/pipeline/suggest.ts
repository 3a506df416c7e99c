import { typedWord } from '../files/validate.js';
import { type Draft, draftsFor, type Recurrence, recurrences } from '../mine/suggest/drafts.js';
import { countPulls } from '../mine/taxonomy/placed-gap.js';
import type { Taxonomy } from '../mine/taxonomy/taxonomy.js';
import { type TrackingStatus, trackingStatus } from '../mine/tracking/status.js';
import { suggestName } from '../util/closest-name.js';
import { UsageError } from '../util/errors.js';
import { counted } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import { loadTaxonomy } from './taxonomy.js';
import { type GapFilter, parseCount, requireTopic, storedGaps } from './taxonomy-gaps.js';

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
  drafts: Draft[];
}

export interface Suggestion {
  format: SuggestFormat;
  audits: number;
  /** Empty in the `issue` format, as `issues` is in the others. */
  drafts: Draft[];
  issues: DraftIssue[];
}

const CITATIONS = { rule: 3, issue: 8 };

/** Drafts what would close the recurring gaps of the stored audits. */
export async function suggest(context: Context, options: SuggestOptions): Promise<Suggestion> {
  const { reporter } = context;
  const format = parseFormat(options.format ?? 'agents');
  const taxonomy = loadTaxonomy(context);
  const named = options.topic?.map((name) => requireTopic(taxonomy, name));
  const leastPulls = parseCount(options.minPrs ?? (named ? 1 : 2), '--min-prs');
  const most = parseCount(options.limit ?? 8, '--limit');
  const { audits, repos, gaps } = storedGaps(context, taxonomy, options);
  const topics = taxonomy.topics.filter((topic) => named?.includes(topic) ?? true);
  const recurring = recurrences(topics, gaps, leastPulls);
  const nothing = { format, audits, drafts: [], issues: [] };
  if (recurring.length === 0) {
    reporter.info(
      audits === 0
        ? 'No stored audit matches, so there is nothing to draft. `reviewgap report` makes audits.'
        : `No topic has gaps on ${counted(leastPulls, 'PR')} or more in ${counted(audits, 'audit')}, so there is nothing to draft.`,
    );
    return nothing;
  }
  const shown = <T>(all: T[]): T[] => {
    if (all.length > most)
      reporter.info(`Showing ${most} of ${all.length} topics; --limit shows more.`);
    return all.slice(0, most);
  };
  if (format === 'issue') {
    const issues = await draftIssues(context, {
      taxonomy,
      repos,
      recurring,
      isNamed: Boolean(named),
    });
    return { ...nothing, issues: shown(issues) };
  }
  const limits = { leastPulls, citations: CITATIONS.rule };
  return { ...nothing, drafts: shown(recurring).flatMap((entry) => draftsFor(entry, limits)) };
}

/** A topic that may have an issue already is passed over, unless it was asked for by name. */
async function draftIssues(
  context: Context,
  input: { taxonomy: Taxonomy; repos: string[]; recurring: Recurrence[]; isNamed: boolean },
): Promise<DraftIssue[]> {
  const { trackingFor } = await import('./tracking.js');
  const search = await trackingFor(context, input.repos, input.taxonomy, { save: false });
  const issues = input.recurring.flatMap(({ topic, gaps }): DraftIssue[] => {
    const tracking = trackingStatus(
      topic,
      search,
      gaps.map(({ created_at }) => created_at),
    );
    if (tracking.issues.length > 0 && !input.isNamed) {
      const refs = tracking.issues.map(({ ref }) => ref).join(', ');
      const verb = tracking.status === 'known' ? 'is' : 'may be';
      context.reporter.info(`Passed over ${topic.id}: it ${verb} tracked in ${refs}.`);
      return [];
    }
    const { id, title, definition } = topic;
    const label = context.workspace.config.trackingLabel;
    const drafts = draftsFor({ topic, gaps }, { leastPulls: 1, citations: CITATIONS.issue });
    return [
      {
        topic: id,
        title,
        definition,
        label,
        tracking,
        gaps: gaps.length,
        prs: countPulls(gaps),
        drafts,
      },
    ];
  });
  if (issues.some(({ tracking }) => tracking.status === 'not-searched')) {
    context.reporter.warn('Tracking issues were not searched, so these topics may not be novel.');
  }
  return issues;
}

/** The name of the file will do too. */
function parseFormat(text: string): SuggestFormat {
  const name = text.replace(/^(?:\.github\/|\.)|(?:-instructions)?\.(?:md|ya?ml)$/gi, '');
  const format = typedWord(FORMATS).safeParse(name).data;
  if (format) return format;
  throw new UsageError(`--format "${text}" is unknown.`, { hint: suggestName(name, FORMATS) });
}
