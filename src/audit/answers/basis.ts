import type { Basis, JudgeAnswers } from '../../model/audit.js';
import type { ClassifiedPull, Item } from '../../model/classified-pull.js';
import { type Finding, splitPointId } from '../../model/finding.js';
import {
  type CommentLabels,
  type Comparison,
  labelledPoints,
  type OutcomeLabels,
  type PointLabels,
} from '../../model/judgement.js';
import { fragmentOf } from '../../model/pull-ref.js';
import { groupBy } from '../../util/collections.js';
import { onceForEach } from '../../util/remember.js';
import { wordsIn } from '../common-words.js';
import { comparableFindings, isByPerson, repliesToFindings } from '../evidence.js';
import { shortDigest } from '../freshness.js';
import { retrosOf } from '../rules/retro.js';
import { fitsJudgedText } from './first-release.js';

// What each answer rests on, and so when it stops applying:
//
//   a comment's labels   its body, the earlier turns of people in its thread, and what it repeats
//   a match              also the words of the bot's finding
//   an outcome           the bot's finding and the replies to it
//   a retro's reading    the retros' bodies
//
// Nothing rests on the title, the files, the repository's name or later turns of a thread.

/** The part of one judge's answers that applies to a PR as it is now, under its present ids. */
export interface Applicable {
  source: JudgeAnswers;
  comments: Map<string, CommentLabels>;
  /** The bots' findings that the judge saw. */
  findings: Set<string>;
  /** Those of them whose replies it saw too. */
  replies: Set<string>;
  shared: Comparison['shared'];
  outcomes: OutcomeLabels[];
}

const MATCH_GONE = 'The finding that it came near has since been changed or removed.';

export const basisOf = onceForEach((pull: ClassifiedPull): Basis => {
  const replies = [...repliesToFindings(pull)];
  return {
    comments: Object.fromEntries(spoken(pull).map((item) => [fragmentOf(item), item.body_digest])),
    findings: Object.fromEntries(
      comparableFindings(pull).map((one) => [one.id, findingDigest(one)]),
    ),
    replies: Object.fromEntries(replies.map(([id, items]) => [id, bodiesDigest(items)])),
  };
});

/** Of its words and not of its comment, which a bot edits again and again around the finding. */
export function findingDigest({ agent, path, text }: Finding): string {
  return shortDigest([agent, path, wordsIn(text)]);
}

export function retroDigest(pull: ClassifiedPull): string {
  return bodiesDigest(retrosOf(pull));
}

export function applicablePart(source: JudgeAnswers, pull: ClassifiedPull, now: Basis): Applicable {
  const { saw, comparison } = source;
  const presentIds = presentFindingIds(saw, now);
  const present = (ids: string[]): string[] => ids.flatMap((id) => presentIds.get(id) ?? []);
  const { unchanged, edited } = compareComments(saw, pull);
  const repeatsEdited = (labels: CommentLabels): boolean =>
    labelledPoints(labels).some(
      ({ repeats }) => repeats && edited.has(splitPointId(repeats).comment),
    );

  const comments = comparison.comments
    .filter((labels) => unchanged.has(labels.id) && !repeatsEdited(labels))
    .map((labels) => mapPoints(labels, (point) => withMatches(point, present(point.match.ids))));
  const replies = new Set(
    [...presentIds].flatMap(([then, id]) => (saw.replies[then] === now.replies[id] ? id : [])),
  );
  return {
    source,
    comments: new Map(comments.map((labels) => [labels.id, labels])),
    findings: new Set(presentIds.values()),
    replies,
    shared: comparison.shared
      .map(present)
      .filter((pair): pair is [string, string] => pair.length === 2),
    outcomes: (comparison.outcomes ?? [])
      .flatMap((labels) => present([labels.id]).map((id) => ({ ...labels, id })))
      .filter(({ id }) => replies.has(id)),
  };
}

export function mapPoints(
  labels: CommentLabels,
  change: (point: PointLabels, index: number) => PointLabels,
): CommentLabels {
  const further_points = labels.further_points?.map((point, index) => change(point, index + 1));
  return { ...labels, ...change(labels, 0), further_points };
}

/** People's words that a judge is asked about, or is shown as a turn of a thread. */
function spoken({ items }: ClassifiedPull): Item[] {
  return items.filter(
    (item) => isByPerson(item) && item.text.trim() !== '' && (item.inline || !item.by_pr_author),
  );
}

function bodiesDigest(items: Item[]): string {
  return shortDigest(items.map(({ body_digest }) => body_digest));
}

/** A turn that is absent, as one by an ignored login is, does not unsettle the replies to it. */
function compareComments(saw: Basis, pull: ClassifiedPull) {
  const [unchanged, edited] = [new Set<string>(), new Set<string>()];
  const editedThreads = new Set<number>();
  for (const item of spoken(pull)) {
    const [id, thread] = [fragmentOf(item), item.inline?.thread_id];
    const then = saw.comments[id];
    if (then === undefined) continue;
    if (then !== item.body_digest && !fitsJudgedText(then, item.text)) {
      edited.add(id);
      if (thread !== undefined) editedThreads.add(thread);
    } else if (thread === undefined || !editedThreads.has(thread)) unchanged.add(id);
  }
  return { unchanged, edited };
}

/** A finding's id changes when its repository is renamed or its list grows, so its words find it. */
function presentFindingIds(saw: Basis, now: Basis): Map<string, string> {
  const seen = Object.entries(saw.findings);
  const ids = new Map(
    seen.filter(([id, then]) => now.findings[id] === then).map(([id]) => [id, id]),
  );
  const others = groupBy(
    Object.keys(now.findings).filter((id) => !ids.has(id)),
    (id) => now.findings[id],
  );
  for (const [id, then] of seen) {
    const moved = ids.has(id) ? undefined : others.get(then)?.shift();
    if (moved) ids.set(id, moved);
  }
  return ids;
}

function withMatches(point: PointLabels, ids: string[]): PointLabels {
  const { match } = point;
  const isGone = match.answer !== 'no' && match.ids.length > 0 && ids.length === 0;
  return {
    ...point,
    match: { ...match, ids, ...(isGone && { answer: 'no', reason: MATCH_GONE }) },
  };
}
