import { combine } from '../audit/answers/combine.js';
import { answersIn } from '../audit/answers/kept.js';
import { asCases } from '../audit/corrections/as-cases.js';
import type { Correction } from '../audit/corrections/correction.js';
import {
  type CommentRef,
  commentKey,
  commentRefOf,
  pointIdOf,
} from '../audit/corrections/corrections-file.js';
import { deleteCorrection, saveCorrection } from '../audit/corrections/edit-corrections.js';
import { type ListedJudgement, leastCertain } from '../audit/corrections/least-certain.js';
import { correctablePoint, resolveMatches, revise, tieTo } from '../audit/corrections/revise.js';
import { evidenceOf } from '../audit/evidence.js';
import { judgedPoints } from '../audit/rules/points.js';
import { withLock } from '../files/lock.js';
import type { CaseLine } from '../judges/eval/cases.js';
import type { Audit } from '../model/audit.js';
import { type DiagnosticCategory, diagnosticCategory } from '../model/diagnostic-category.js';
import { fragmentOf, type PullRef, parsePullRef } from '../model/pull-ref.js';
import { findTopic } from '../taxonomy/taxonomy.js';
import { suggestName } from '../util/closest-name.js';
import { UsageError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';
import { chosenAgents } from './audit/agents.js';
import { presentCorrections } from './audit/corrections.js';
import { currentAudit, currentAudits, narrowed } from './audit/current.js';
import { type AuditFile, refuseUngathered, withAuditStore } from './audit/store.js';
import { type StoredPulls, withPulls } from './stored-pulls.js';
import { loadTaxonomy } from './taxonomy/pin.js';

/** A correction as it was typed. With `matched`, `matches` may be left to be worked out. */
export type TypedCorrection = Omit<Correction, 'category' | 'point' | 'quote'> & {
  category?: string | undefined;
};

export interface Corrected {
  file: string;
  comment: string;
  /** Null once removed. */
  correction: Correction | null;
  /** The audit with the correction applied, if the PR has been audited. */
  audit: Audit | null;
}

/** Records a person's word on a comment, given by its URL, or on one point, given by its id. */
export async function correct(
  context: Context,
  name: string,
  change: TypedCorrection,
): Promise<Corrected> {
  const file = context.workspace.paths.corrections;
  const ref = parseComment(name);
  const category = change.category === undefined ? undefined : categoryNamed(change.category);
  const topic = change.topic === undefined ? undefined : topicNamed(context, change.topic);

  // The lock covers the reading too, so that two corrections of one comment add up.
  const saved = await withLock(file, () =>
    withAuditStore(context, async (store, pulls) => {
      const state = (await store.stateOf(ref)) ?? refuseUngathered(ref);
      const { pull, audit, points } = await judgedPull(store.open(state));
      const point = correctablePoint(pull, points, ref);
      const { id } = point.labels;
      const matches =
        change.is === 'matched' ? resolveMatches(pull, point, change.matches ?? []) : undefined;
      const isLapsed = audit.unapplied_corrections.some((each) => each.id === id);
      const earlier = (!isLapsed && store.correctionsOf(state).get(id)) || {};
      const tie = tieTo(point, points, ref.point);
      const correction = revise(earlier, { ...change, ...tie, matches, category, topic });
      refuseEmptyOrMisplaced(
        correction,
        audit.gaps.some((gap) => gap.id === `${pull.pr}#${id}`),
      );

      const whole = { repo: state.repo, number: state.number, item: ref.item };
      const linked = commentRefOf(point.item.url);
      const comment =
        linked && commentKey(linked) === commentKey(whole) ? point.item.url : commentKey(whole);
      saveCorrection(file, await asInFile(context, pulls, ref), comment, correction);
      return { comment, correction };
    }),
  );
  return { file, ...saved, audit: await reapplied(context, ref) };
}

export async function removeCorrection(context: Context, name: string): Promise<Corrected> {
  const file = context.workspace.paths.corrections;
  const ref = parseComment(name);
  const isRemoved = await withLock(file, () =>
    withPulls(context, async (pulls) =>
      deleteCorrection(file, await asInFile(context, pulls, ref)),
    ),
  );
  if (!isRemoved) throw new UsageError(`${file} has no correction of ${name}.`);
  return { file, comment: name, correction: null, audit: await reapplied(context, ref) };
}

export function uncertainJudgements(context: Context, most: number): Promise<ListedJudgement[]> {
  return leastCertain(currentAudits(context), most);
}

/** The corrections as cases for `eval`, with the text of their comments from the store. */
export function correctionCases(context: Context): Promise<CaseLine[]> {
  return withAuditStore(context, async (store, pulls) => {
    const cases: CaseLine[] = [];
    for (const entry of await presentCorrections(context, pulls)) {
      const state = await store.stateOf(entry.ref);
      const own = state && (await casesOf(store.open(state), entry.ref, entry.correction));
      if (own) cases.push(...own);
      else
        context.reporter.warn(
          `Left out ${entry.comment}: no such comment by a reviewer is stored.`,
        );
    }
    return cases;
  });
}

async function casesOf(
  file: AuditFile,
  ref: CommentRef,
  correction: Correction,
): Promise<CaseLine[] | undefined> {
  const { pull, audit, points } = await judgedPull(file);
  const evidence = evidenceOf(pull);
  const comment = evidence.comments.find(({ id }) => id === fragmentOf(ref.item));
  if (!comment || correction.point === undefined)
    return comment && asCases(evidence, comment, correction);
  const id = pointIdOf(ref);
  const point = points.find(({ labels }) => labels.id === id);
  if (!point || audit.unapplied_corrections.some((each) => each.id === id)) return undefined;
  return asCases(evidence, { ...comment, text: point.text }, correction);
}

/** A PR with its current audit, and its points as the judges labelled them. */
async function judgedPull(file: AuditFile) {
  const [audit, { job }] = [await currentAudit(file), await file.load()];
  const { comparison } = combine(job.pull, answersIn(audit, job.pull, job.inputs));
  return { pull: job.pull, audit, points: judgedPoints(job.pull, comparison) };
}

/** The file may have the comment under an earlier name of its repository. */
async function asInFile(
  context: Context,
  pulls: StoredPulls,
  ref: CommentRef,
): Promise<CommentRef> {
  const entries = await presentCorrections(context, pulls);
  const { repo } = (await pulls.key(ref)) ?? ref;
  const entry = entries.find((each) => commentKey(each.ref) === commentKey({ ...ref, repo }));
  return { ...ref, repo: (entry && commentRefOf(entry.comment)?.repo) ?? repo };
}

function reapplied(context: Context, ref: PullRef): Promise<Audit | null> {
  return withAuditStore(context, async (store) => {
    const state = await store.stateOf(ref);
    const file = state && store.open(state);
    if (!file?.exists) return null;
    return narrowed(file, await file.save(await currentAudit(file)), chosenAgents(context));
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

/** An id names one point, also where it is the first and so has no number. A URL names a comment. */
function parseComment(name: string): CommentRef {
  const ref = commentRefOf(name);
  if (ref) return parsePullRef(name).host === null ? { ...ref, point: ref.point ?? 1 } : ref;
  throw new UsageError(`"${name}" is not the URL of a comment.`, {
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
