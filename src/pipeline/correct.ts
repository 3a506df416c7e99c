import { asCases } from '../audit/corrections/as-cases.js';
import type { Correction } from '../audit/corrections/correction.js';
import {
  type CommentRef,
  commentKey,
  commentRefOf,
  readCorrections,
} from '../audit/corrections/corrections-file.js';
import { deleteCorrection, saveCorrection } from '../audit/corrections/edit-corrections.js';
import { type Listing, leastCertain } from '../audit/corrections/least-certain.js';
import { correctableItem, resolveMatches, revise } from '../audit/corrections/revise.js';
import { evidenceOf } from '../audit/evidence.js';
import type { CaseLine } from '../judges/eval/cases.js';
import type { Audit } from '../model/audit.js';
import { type DiagnosticCategory, diagnosticCategory } from '../model/diagnostic-category.js';
import { findingId } from '../model/finding.js';
import { fragmentOf, type PullRef } from '../model/pull-ref.js';
import { findTopic } from '../taxonomy/taxonomy.js';
import { suggestName } from '../util/closest-name.js';
import { UsageError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';
import { existing, storedAudits } from './audit/audit.js';
import { withDesk } from './audit/desk.js';
import { presentCorrections } from './audit/renames.js';
import type { StoredPulls } from './stored-pulls.js';
import { loadTaxonomy } from './taxonomy/pin.js';

/** A correction as it was typed. With `matched`, `matches` may be left to be worked out. */
export type Change = Omit<Correction, 'category'> & { category?: string | undefined };

export interface Corrected {
  file: string;
  comment: string;
  /** Null once removed. */
  correction: Correction | null;
  /** The audit with the correction applied, if stored answers allow it. No judge is asked. */
  audit: Audit | null;
}

/** Records a person's word on one comment. It needs no network. */
export async function correct(context: Context, url: string, change: Change): Promise<Corrected> {
  const file = context.workspace.paths.corrections;
  const { item: itemRef, ...pullRef } = parseComment(url);
  const category = change.category === undefined ? undefined : categoryNamed(change.category);
  const topic = change.topic === undefined ? undefined : topicNamed(context, change.topic);

  const saved = await withDesk(context, [], async (desk, pulls) => {
    const state = await desk.stateOf(pullRef);
    const { pull, corrections } = await desk.job(state);
    const item = correctableItem(pull, itemRef);
    const stored = desk.stored(state);
    const matches =
      change.is === 'matched'
        ? resolveMatches(pull, item, change.matches ?? [], stored)
        : undefined;
    const earlier = corrections.get(fragmentOf(item)) ?? {};
    const correction = revise(earlier, { ...change, matches, category, topic });
    const isGap = stored?.gaps.some(({ id }) => id === findingId(pull.pr, item)) ?? false;
    refuseEmptyOrMisplaced(correction, isGap);

    const ref = { repo: state.repo, number: state.number, item: itemRef };
    const named = commentRefOf(item.url);
    const comment = named && commentKey(named) === commentKey(ref) ? item.url : commentKey(ref);
    saveCorrection(file, await asInFile(context, pulls, ref), comment, correction);
    return { comment, correction };
  });
  return { file, ...saved, audit: await reapplied(context, pullRef) };
}

export async function removeCorrection(context: Context, url: string): Promise<Corrected> {
  const file = context.workspace.paths.corrections;
  const ref = parseComment(url);
  const inFile = await withDesk(context, [], (_, pulls) => asInFile(context, pulls, ref));
  if (!deleteCorrection(file, inFile)) throw new UsageError(`${file} has no correction of ${url}.`);
  return { file, comment: url, correction: null, audit: await reapplied(context, ref) };
}

export function uncertainJudgements(context: Context, most: number): Listing[] {
  return leastCertain(storedAudits(context), most);
}

/** The corrections as cases for `eval`, with the text of their comments from the store. */
export async function correctionCases(context: Context): Promise<CaseLine[]> {
  const { entries } = readCorrections(context.workspace.paths.corrections);
  return withDesk(context, [], async (_, pulls) => {
    const cases: CaseLine[] = [];
    for (const { comment: url, ref, correction } of entries) {
      const pull = await pulls.classified(ref);
      const evidence = pull && evidenceOf(pull);
      const comment = evidence?.comments.find(({ id }) => id === fragmentOf(ref.item));
      if (evidence && comment) cases.push(...asCases(evidence, comment, correction));
      else context.reporter.warn(`Left out ${url}: no such comment by a reviewer is stored.`);
    }
    return cases;
  });
}

/** The file may have the comment under an earlier name of its repository. */
async function asInFile(context: Context, pulls: StoredPulls, ref: CommentRef) {
  const entries = await presentCorrections(context, pulls);
  const { repo } = (await pulls.key(ref)) ?? ref;
  const entry = entries.find((each) => commentKey(each.ref) === commentKey({ ...ref, repo }));
  return (entry && commentRefOf(entry.comment)) ?? ref;
}

function reapplied(context: Context, ref: PullRef): Promise<Audit | null> {
  return withDesk(context, [], async (desk, pulls) => {
    const result = (await pulls.classified(ref)) && (await existing(desk, await desk.stateOf(ref)));
    return result && 'audit' in result ? result.audit : null;
  });
}

function refuseEmptyOrMisplaced({ is, category, topic }: Correction, isGap: boolean): void {
  if (!is && !category && !topic) {
    throw new UsageError('Say what to correct.', {
      hint: 'Give --matched, --gap, --no-finding, --category or --topic.',
    });
  }
  if ((category || topic) && (is ? is !== 'gap' : !isGap)) {
    throw new UsageError(
      'Only a gap has a category or a topic, and no audit has this comment as one.',
      {
        hint: 'To make it one, give --gap.',
      },
    );
  }
}

function parseComment(url: string): CommentRef {
  const ref = commentRefOf(url);
  if (ref) return ref;
  throw new UsageError(`"${url}" is not the URL of a comment.`, {
    hint: 'Use "Copy link" in the menu of the comment. The link ends like #discussion_r123.',
  });
}

function categoryNamed(name: string): DiagnosticCategory {
  const result = diagnosticCategory.safeParse(name);
  if (result.success) return result.data;
  throw new UsageError(result.error.issues.map(({ message }) => message).join(' '));
}

function topicNamed(context: Context, name: string): string {
  const taxonomy = loadTaxonomy(context);
  const topic = findTopic(taxonomy, name);
  if (topic) return topic.id;
  const known = taxonomy.topics.map(({ id }) => id);
  throw new UsageError(`There is no topic "${name}".`, { hint: suggestName(name, known) });
}
