import {
  type Correction,
  correctsAnything,
  isBotRuling,
} from '../../audit/corrections/correction.js';
import {
  type CommentRef,
  type CorrectionEntry,
  commentKey,
  commentRefOf,
  pointIdOf,
} from '../../audit/corrections/corrections-file.js';
import {
  deleteCorrection,
  renumberCorrections,
  saveCorrection,
} from '../../audit/corrections/edit-corrections.js';
import { type ListedJudgement, leastCertain } from '../../audit/corrections/least-certain.js';
import {
  correctableFinding,
  correctablePoint,
  renumbered,
  resolveMatches,
  reverted,
  revise,
  tieTo,
} from '../../audit/corrections/revise.js';
import { withLock } from '../../files/lock.js';
import type { Audit } from '../../model/audit.js';
import { type DiagnosticCategory, diagnosticCategory } from '../../model/diagnostic-category.js';
import { parsePullRef } from '../../model/pull-ref.js';
import { closestName, suggestName } from '../../util/closest-name.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { chosenAgents } from '../audit/agents.js';
import { correctedTopic, presentCorrections } from '../audit/corrections.js';
import { currentAudit, currentAudits, narrowed } from '../audit/current.js';
import { refuseUngathered, withAuditStore } from '../audit/store.js';
import { type StoredPulls, withPulls } from '../stored-pulls.js';
import { loadTaxonomy } from '../taxonomy/pin.js';
import { type JudgedPull, loadJudged, pointOf } from './judged-pull.js';

/** A correction as it was typed. With `matched`, `matches` may be left to be worked out. */
export type TypedCorrection = Omit<Correction, 'category' | 'point' | 'quote'> & {
  category?: string | undefined;
};

/** One change to the corrections file. */
export interface CorrectionEdit {
  /** The comment's URL, or the id of a finding in a bot's summary. */
  comment: string;
  /** Null once removed. */
  correction: Correction | null;
  /** What it replaced. */
  previous: Correction | null;
}

export interface Corrected extends CorrectionEdit {
  file: string;
  /** The audit with the correction applied, if the PR has been audited. */
  audit: Audit | null;
}

/** Records a correction, and brings the PR's audit up to date with it. */
export async function correct(
  context: Context,
  name: string,
  change: TypedCorrection,
): Promise<Corrected> {
  return reapplied(context, await recordCorrection(context, name, change));
}

/** Records a person's word on a comment, given by its URL, or on one finding, given by its id. */
export async function recordCorrection(
  context: Context,
  name: string,
  { category, topic, ...rest }: TypedCorrection,
): Promise<CorrectionEdit> {
  const named = parseComment(name);
  const change: Correction = {
    ...rest,
    category: category === undefined ? undefined : categoryNamed(category),
    topic: topic === undefined ? undefined : topicNamed(context, topic),
  };
  const judged = (await judgedPull(context, named)) ?? refuseUngathered(named);
  const target = isBotRuling(change.is) ? botsFinding : reviewersPoint;
  const { ref, comment, given } = target(judged, { ...named, repo: judged.repo }, change);

  return editing(context, async (pulls) => {
    await followPoints(context, pulls, judged, ref, pointIdOf(ref));
    const entry = entryAt(await presentCorrections(context, pulls), ref);
    const previous = entry?.correction ?? null;
    const applies = previous && (isBotRuling(previous.is) || pointOf(judged, ref, previous));
    const correction = revise(applies ? previous : {}, given);
    refuseEmptyOrMisplaced(correction, given, judged.audit, `${judged.pull.pr}#${pointIdOf(ref)}`);
    saveCorrection(
      context.workspace.paths.corrections,
      entry ? refInFile(entry) : ref,
      comment,
      correction,
    );
    return { comment, correction, previous };
  });
}

export async function removeCorrection(context: Context, name: string): Promise<Corrected> {
  const file = context.workspace.paths.corrections;
  const named = parseComment(name);
  const judged = await judgedPull(context, named);
  const ref = { ...named, repo: judged?.repo ?? named.repo };
  const previous = await editing(context, async (pulls) => {
    if (judged) await followPoints(context, pulls, judged, ref);
    const entries = await presentCorrections(context, pulls);
    const entry = entryAt(entries, ref) ?? onlyEntryInSummary(entries, ref);
    if (!entry) throw new UsageError(`${file} has no correction of ${name}.`);
    deleteCorrection(file, refInFile(entry));
    return entry.correction;
  });
  return reapplied(context, { comment: name, correction: null, previous });
}

/** Takes back one edit, and keeps whatever else has been corrected since, on that comment too. */
export function undoCorrection(context: Context, edit: CorrectionEdit): Promise<void> {
  const file = context.workspace.paths.corrections;
  const named = commentRefOf(edit.comment) as CommentRef;
  const ref = { ...named, point: edit.correction?.point ?? named.point };
  return editing(context, async (pulls) => {
    const entry = entryAt(await presentCorrections(context, pulls), ref);
    const left = reverted(entry?.correction ?? null, edit.previous, edit.correction);
    if (left) saveCorrection(file, entry ? refInFile(entry) : ref, edit.comment, left);
    else deleteCorrection(file, entry ? refInFile(entry) : ref);
  });
}

export function uncertainJudgements(context: Context, most: number): Promise<ListedJudgement[]> {
  return leastCertain(currentAudits(context), most);
}

/** Before one comment's corrections are edited, gives them the numbers that its points have now. */
async function followPoints(
  context: Context,
  pulls: StoredPulls,
  { pull, points }: JudgedPull,
  ref: CommentRef,
  wanted?: string,
): Promise<void> {
  const wholeKey = (each: CommentRef): string => commentKey({ ...each, point: undefined });
  const entries = (await presentCorrections(context, pulls)).filter(
    ({ ref: own, correction }) => wholeKey(own) === wholeKey(ref) && !isBotRuling(correction.is),
  );
  const moves = renumbered(pull, points, entries, wanted).filter(
    // A comment's URL goes on naming the correction that was made by it.
    ([entry]) => entries.length > 1 || (entry.ref.point ?? ref.point) !== undefined,
  );
  renumberCorrections(
    context.workspace.paths.corrections,
    moves.map(([entry, tie]) => [refInFile(entry), tie]),
  );
}

/** The lock covers the reading too, so that two corrections of one comment add up. */
function editing<T>(context: Context, edit: (pulls: StoredPulls) => Promise<T>): Promise<T> {
  return withPulls(context, (pulls) =>
    withLock(context.workspace.paths.corrections, () => edit(pulls)),
  );
}

function judgedPull(context: Context, ref: CommentRef): Promise<JudgedPull | undefined> {
  return withAuditStore(context, (store) => loadJudged(store, ref));
}

function reviewersPoint({ pull, points }: JudgedPull, ref: CommentRef, change: Correction) {
  const point = correctablePoint(pull, points, ref);
  const matches =
    change.is === 'matched' ? resolveMatches(pull, point, change.matches ?? []) : undefined;
  return {
    ref,
    comment: linkOr(point.item.url, { ...ref, point: undefined }),
    given: { ...change, ...tieTo(point, points, ref.point), matches },
  };
}

function botsFinding({ pull }: JudgedPull, named: CommentRef, change: Correction) {
  const { finding, quote } = correctableFinding(pull, named);
  const ref = commentRefOf(finding.id) as CommentRef;
  return { ref, comment: linkOr(finding.url, ref), given: { ...change, quote } };
}

/** A URL can be clicked, so the file has that wherever it names the same thing as the id. */
function linkOr(url: string, ref: CommentRef): string {
  const linked = commentRefOf(url);
  return linked && commentKey(linked) === commentKey(ref) ? url : commentKey(ref);
}

function entryAt(entries: CorrectionEntry[], ref: CommentRef): CorrectionEntry | undefined {
  return entries.find((entry) => commentKey(entry.ref) === commentKey(ref));
}

/** A summary's URL is enough to mark its only finding, so it is enough to take that back. */
function onlyEntryInSummary(entries: CorrectionEntry[], ref: CommentRef) {
  const [only, another] = entries.filter(
    (entry) => commentKey({ ...entry.ref, suffix: undefined }) === commentKey(ref),
  );
  return another ? undefined : only;
}

/** The file may have the comment under an earlier name of its repository. */
function refInFile(entry: CorrectionEntry): CommentRef {
  return { ...entry.ref, repo: commentRefOf(entry.comment)?.repo ?? entry.ref.repo };
}

function reapplied(context: Context, edit: CorrectionEdit): Promise<Corrected> {
  return withAuditStore(context, async (store) => {
    const state = await store.stateOf(parseComment(edit.comment));
    const file = state && store.open(state);
    const audit = file?.exists
      ? await narrowed(file, await file.save(await currentAudit(file)), chosenAgents(context))
      : null;
    return { file: context.workspace.paths.corrections, ...edit, audit };
  });
}

function refuseEmptyOrMisplaced(
  whole: Correction,
  { serious, category, topic }: Correction,
  { gaps, matched, unreviewed_findings }: Audit,
  id: string,
): void {
  if (!correctsAnything(whole)) {
    throw new UsageError('Say what to correct.', {
      hint: 'Give --matched, --gap, --no-finding, --serious, --not-serious, --category, --topic, --useful or --wrong.',
    });
  }
  const isAmong = (findings: { id: string }[]): boolean => findings.some((one) => one.id === id);
  const hint = 'To make it one, give --gap.';
  if ((category || topic) && (whole.is ? whole.is !== 'gap' : !isAmong(gaps))) {
    throw new UsageError(
      'Only a gap has a category or a topic, and no audit has this comment as one.',
      { hint },
    );
  }
  const isFinding = whole.is
    ? whole.is === 'gap' || whole.is === 'matched'
    : isAmong([...gaps, ...matched, ...unreviewed_findings]);
  if (serious !== undefined && !isFinding) {
    throw new UsageError(
      "Only a reviewer's finding is serious or not, and no audit has this comment as one.",
      { hint },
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
  const topic = correctedTopic(taxonomy, name);
  if (topic) return topic.id;
  const known = taxonomy.topics.map(({ id }) => id);
  const title = closestName(
    name,
    taxonomy.topics.map((each) => each.title),
  );
  const hint = title ? `Did you mean "${title}"?` : suggestName(name, known);
  throw new UsageError(`There is no topic "${name}".`, { hint });
}
