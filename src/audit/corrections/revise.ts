import { isDeepStrictEqual } from 'node:util';
import type { ClassifiedPull } from '../../model/classified-pull.js';
import { type AgentFinding, splitPointId } from '../../model/finding.js';
import { fragmentOf } from '../../model/pull-ref.js';
import { unique } from '../../util/collections.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import { counted, excerpt } from '../../util/text.js';
import { comparableFindings, isByPerson } from '../evidence.js';
import type { ReviewPoint } from '../rules/points.js';
import { type Correction, correctsAnything, type PointTie } from './correction.js';
import { type CommentRef, type CorrectionEntry, pointIdOf } from './corrections-file.js';
import { findingsNamed } from './named-findings.js';
import { placeCorrections } from './place-corrections.js';

const CHOICES_SHOWN = 20;
const QUOTE_LENGTH = 100;
/** The keys of a correction that change together. */
const PARTS = [['is', 'matches'], ['serious'], ['category'], ['topic'], ['note']] as const;

/** The one of `points` that a correction is about. Only a reviewer's words can be a human finding. */
export function correctablePoint(
  pull: ClassifiedPull,
  points: ReviewPoint[],
  ref: CommentRef,
): ReviewPoint {
  const point = points.find(({ labels }) => labels.id === pointIdOf(ref));
  if (point) return point;
  const item = pull.items.find((each) => fragmentOf(each) === fragmentOf(ref.item));
  if (!item) {
    throw new UsageError(`${pull.pr} has no comment ${fragmentOf(ref.item)}.`, {
      hint: 'Check the URL. If the comment is new, run "reviewgap audit" on the pull request first.',
    });
  }
  const own = points.filter((each) => each.item === item);
  if (own.length > 0) {
    const lines = own.map(({ labels, text }) => `  ${pull.pr}#${labels.id}  ${excerpt(text, 70)}`);
    throw new UsageError(`That comment has no point ${ref.point}.`, {
      hint: [`It makes ${counted(own.length, 'point')}:`, ...lines].join('\n'),
    });
  }
  const hint = "Give the URL of a reviewer's comment.";
  if (!isByPerson(item)) {
    throw new UsageError("That comment is a bot's.", {
      hint: `${hint} A bot's finding can only be marked --useful or --wrong.`,
    });
  }
  const why = item.by_pr_author ? "is by the pull request's author" : 'has no text';
  throw new UsageError(`That comment ${why}, so it cannot be a finding.`, { hint });
}

/** What ties a correction to one point. Nothing does where the whole comment is meant. */
export function tieTo(
  { item, text }: ReviewPoint,
  points: ReviewPoint[],
  number: number | undefined,
): PointTie {
  if (number === undefined || points.filter((each) => each.item === item).length === 1) return {};
  return { point: number, quote: text === item.text ? undefined : excerpt(text, QUOTE_LENGTH) };
}

/**
 * The new numbers for the corrections of one comment whose points have moved, so that an edit of
 * point 3 replaces no word about what used to be point 3. One that fits no point any more gives up
 * its number if that is `wanted` or taken, and is kept in case its words come back.
 */
export function renumbered(
  pull: ClassifiedPull,
  points: ReviewPoint[],
  entries: CorrectionEntry[],
  wanted?: string,
): [CorrectionEntry, PointTie][] {
  const byId = new Map(entries.map(({ ref, correction }) => [pointIdOf(ref), correction]));
  const { placed } = placeCorrections(pull, points, byId);
  const taken = new Set([...placed.values(), wanted]);
  const numberOf = (id: string): number => splitPointId(id).point ?? 1;
  let last = Math.max(...[...byId.keys(), ...placed.values(), wanted ?? ''].map(numberOf));
  return entries.flatMap((entry): [CorrectionEntry, PointTie][] => {
    const [id, { quote }] = [pointIdOf(entry.ref), entry.correction];
    const now = points.find(({ labels }) => labels.id === placed.get(id));
    if (!now) return quote && taken.has(id) ? [[entry, { point: ++last, quote }]] : [];
    return now.labels.id === id ? [] : [[entry, tieTo(now, points, numberOf(now.labels.id))]];
  });
}

/** The earlier correction with a change applied. A new ruling drops what went with the old one. */
export function revise(earlier: Correction, change: Correction): Correction {
  const kept = change.is && change.is !== (earlier.is ?? 'gap') ? {} : earlier;
  return {
    point: change.point,
    quote: change.quote,
    is: change.is ?? kept.is,
    matches: change.matches ?? kept.matches,
    serious: change.serious ?? (change.is === 'no-finding' ? undefined : earlier.serious),
    category: change.category ?? kept.category,
    topic: change.topic ?? kept.topic,
    note: change.note ?? kept.note,
  };
}

/**
 * What is left of a correction when the edit from `before` to `after` is taken back, or null if
 * nothing is. Whatever someone has changed since then stays.
 */
export function reverted(
  current: Correction | null,
  before: Correction | null,
  after: Correction | null,
): Correction | null {
  const agree = (a: Correction | null, b: Correction | null, keys: readonly (keyof Correction)[]) =>
    keys.every((key) => isDeepStrictEqual(a?.[key], b?.[key]));
  if (agree(current, after, PARTS.flat())) return before;
  const edited = PARTS.filter((keys) => !agree(before, after, keys));
  if (edited.some((keys) => !agree(current, after, keys) && !agree(current, before, keys))) {
    throw new ReviewgapError('Someone has changed that correction since, so it stays as it is.', {
      code: 'changed-since',
    });
  }
  const restored = Object.fromEntries(edited.flat().map((key) => [key, before?.[key]]));
  const left = { ...current, ...restored };
  return current && correctsAnything(left) ? left : null;
}

/** The bot's finding that a URL or an id names, and what finds it again if its id changes. */
export function correctableFinding(
  pull: ClassifiedPull,
  ref: CommentRef,
): { finding: AgentFinding; quote: string | undefined } {
  const id = pointIdOf(ref);
  const isOneFinding = ref.point !== undefined || ref.suffix !== undefined;
  const found = findingsNamed(pull, isOneFinding ? `${pull.pr}#${id}` : id);
  const finding = onlyOne(found, comparableFindings(pull), 'Give one of these ids', id);
  const isWholeComment = finding.id.endsWith(fragmentOf(ref.item));
  return { finding, quote: isWholeComment ? undefined : excerpt(finding.text, QUOTE_LENGTH) };
}

/** The ids of the findings that were named, or with no name the only one that can be meant. */
export function resolveMatches(
  pull: ClassifiedPull,
  { labels }: ReviewPoint,
  names: string[],
): string[] {
  const all = comparableFindings(pull);
  if (all.length === 0) throw new UsageError(`No review bot raised anything on ${pull.pr}.`);
  const ask = 'Give --matched one of these';
  if (names.length > 0) {
    return unique(
      names.map((name) => onlyOne(findingsNamed(pull, name.trim()), all, ask, name).id),
    );
  }
  const match = labels.match.answer === 'no' ? undefined : labels.match;
  const likely = all.filter(({ id }) => match?.ids.includes(id));
  if (match?.answer === 'yes' && likely.length > 0) return likely.map(({ id }) => id);
  return [onlyOne(likely.length > 0 ? likely : all, all, ask).id];
}

function onlyOne(
  found: AgentFinding[],
  all: AgentFinding[],
  ask: string,
  name?: string,
): AgentFinding {
  const [first, second] = found;
  if (first && !second) return first;
  const problem = first
    ? 'holds several findings'
    : 'is not a finding by a bot on this pull request';
  const choices = first ? found : all;
  const lines = choices
    .slice(0, CHOICES_SHOWN)
    .map(({ id, agent, text }) => `  ${id}  ${agent}: ${excerpt(text, 70)}`);
  const more = choices.length > CHOICES_SHOWN ? ['  "reviewgap show" has the rest.'] : [];
  throw new UsageError(name ? `"${name}" ${problem}.` : 'Say which finding it matches.', {
    hint: choices.length > 0 ? [`${ask}:`, ...lines, ...more].join('\n') : undefined,
  });
}
