import { hasPersonsReply } from '../../judges/check-answers.js';
import { isSameJudge, judgeKind, standsFor } from '../../judges/registry.js';
import type { JudgeAnswers } from '../../model/audit.js';
import type { ClassifiedPull } from '../../model/classified-pull.js';
import { pointId, splitPointId } from '../../model/finding.js';
import {
  type CommentLabels,
  type Comparison,
  type JudgeIdentity,
  labelledPoints,
  type PointLabels,
} from '../../model/judgement.js';
import { fragmentOf } from '../../model/pull-ref.js';
import { unique } from '../../util/collections.js';
import { shareOfWords } from '../common-words.js';
import {
  comparableFindings,
  evidenceOf,
  repliesToFindings,
  reviewerComments,
} from '../evidence.js';
import { type Applicable, applicablePart, basisOf, mapPoints } from './basis.js';

/** The best answer that applies to each question of a PR, and whose it is. */
export interface Combined {
  /** It lacks any comment that nobody has answered. */
  comparison: Comparison;
  /** The name of the judge that decided each point, by its id. */
  deciders: Map<string, string>;
  /** What each entry that was not set aside contributes, the best first. */
  parts: Contribution[];
}

export interface Contribution {
  source: JudgeAnswers;
  comments: string[];
  /** Bots' findings that it compared because a better judge had not seen them. */
  lateFindings: Set<string>;
  outcomes: number;
}

/** What a judge has still to be asked. */
export interface OpenQuestions {
  comments: Set<string>;
  /** Whether to ask at all: there may be no comment, but only bots' findings or replies to them. */
  any: boolean;
}

type TalliedPart = Applicable & { used: Contribution };

export function combine(pull: ClassifiedPull, kept: JudgeAnswers[]): Combined {
  const parts = inOrder(pull, kept).map((part): TalliedPart => {
    const used = {
      source: part.source,
      comments: [],
      lateFindings: new Set<string>(),
      outcomes: 0,
    };
    return { ...part, used };
  });
  const deciders = new Map<string, string>();
  const comments = reviewerComments(pull).flatMap((item) => {
    const id = fragmentOf(item);
    const [best, ...others] = parts.filter(({ comments }) => comments.has(id));
    return best ? labelsOf(id, item.text, best, others, deciders) : [];
  });
  const comparison = {
    comments: withKnownRepeats(comments),
    shared: hasSeveralBots(pull) ? sharedFindings(parts) : [],
    outcomes: outcomesOf(parts),
  };
  return { comparison, deciders, parts: parts.map(({ used }) => used) };
}

/** What neither the judge nor a better one has answered. With no judge, what nobody has. */
export function openQuestions(
  pull: ClassifiedPull,
  kept: JudgeAnswers[],
  judge?: JudgeIdentity,
): OpenQuestions {
  const standing = inOrder(pull, judge ? kept.filter((one) => standsFor(one.judge, judge)) : kept);
  const findings = comparableFindings(pull).map(({ id }) => id);
  const sawAll = standing.filter((part) => part.findings.size === findings.length);
  const isAnswered = (id: string): boolean => {
    const answering = standing.filter(({ comments }) => comments.has(id));
    const labels = answering[0]?.comments.get(id);
    if (!labels) return false;
    if (!holdsFinding(labels) || answering.some((part) => sawAll.includes(part))) return true;
    return findings.every((finding) => answering.some((part) => part.findings.has(finding)));
  };
  const comments = new Set(
    reviewerComments(pull)
      .map(fragmentOf)
      .filter((id) => !isAnswered(id)),
  );
  const any =
    comments.size > 0 ||
    standing.length === 0 ||
    (hasSeveralBots(pull) && sawAll.length === 0) ||
    (judge !== undefined && lacksOutcomes(pull, standing, judge));
  return { comments, any };
}

function inOrder(pull: ClassifiedPull, kept: JudgeAnswers[]): Applicable[] {
  const inUse = kept.filter(({ overruled }) => !overruled);
  if (inUse.length === 0) return [];
  const now = basisOf(pull);
  return inUse
    .sort((a, b) => judgeKind(b.judge).rank - judgeKind(a.judge).rank)
    .map((answers) => applicablePart(answers, pull, now));
}

/** The best judge's labels, with others' matches to the findings that it had not seen. */
function labelsOf(
  id: string,
  text: string,
  best: TalliedPart,
  others: TalliedPart[],
  deciders: Combined['deciders'],
): CommentLabels {
  let labels = best.comments.get(id) as CommentLabels;
  best.used.comments.push(id);
  const ids = labelledPoints(labels).map((point) => point.id);
  for (const each of ids) deciders.set(each, best.source.judge.name);

  const consulted = [best];
  for (const other of holdsFinding(labels) ? others : []) {
    const late = [...other.findings].filter(
      (one) => !consulted.some(({ findings }) => findings.has(one)),
    );
    consulted.push(other);
    for (const finding of late) other.used.lateFindings.add(finding);
    for (const point of labelledPoints(other.comments.get(id) as CommentLabels)) {
      const match = { ...point.match, ids: point.match.ids.filter((one) => late.includes(one)) };
      if (match.answer === 'no' || match.ids.length === 0) continue;
      const nearest = nearestPoint(labels, point.text ?? text, text);
      labels = mapPoints(labels, (own, index) => {
        if (index !== nearest) return own;
        const joined = joinMatches(own.match, match);
        if (joined.answer !== own.match.answer)
          deciders.set(ids[index] as string, other.source.judge.name);
        return { ...own, match: joined };
      });
    }
  }
  return labels;
}

/** Judges may divide a comment differently, so a match goes to the finding with the nearest words. */
function nearestPoint(labels: CommentLabels, words: string, wholeComment: string): number {
  const shares = labelledPoints(labels).map(({ text = wholeComment, finding }) =>
    finding.answer === 'no' ? -1 : shareOfWords(words, text),
  );
  return shares.indexOf(Math.max(...shares));
}

/** A sure match outweighs a doubtful one, and either outweighs none. */
function joinMatches(own: PointLabels['match'], late: PointLabels['match']): PointLabels['match'] {
  if (own.answer === late.answer) return { ...own, ids: unique([...own.ids, ...late.ids]) };
  return own.answer === 'yes' ? own : late;
}

/**
 * Makes every `repeats` name a point that is there. `ID.2` may be of a comment that a better judge
 * left whole. Where a repeated comment was deleted, its first repeat stands in for it.
 */
function withKnownRepeats(comments: CommentLabels[]): CommentLabels[] {
  const known = new Set(comments.flatMap(labelledPoints).map(({ id }) => id));
  const standIns = new Map<string, string>();
  return comments.map((labels) =>
    mapPoints(labels, (point, index) => {
      if (point.repeats === null || known.has(point.repeats)) return point;
      const { comment } = splitPointId(point.repeats);
      const repeats = known.has(comment) ? comment : (standIns.get(point.repeats) ?? null);
      if (repeats === null) standIns.set(point.repeats, pointId(labels.id, index + 1));
      return { ...point, repeats };
    }),
  );
}

/** Each pair of findings is decided by the best judge that saw both. */
function sharedFindings(parts: TalliedPart[]): Comparison['shared'] {
  const seeing = parts.filter(({ findings }) => findings.size > 0);
  return seeing.flatMap((part, place) => {
    const better = seeing.slice(0, place);
    const isDecided = (ids: string[]): boolean =>
      better.some(({ findings }) => ids.every((id) => findings.has(id)));
    if (isDecided([...part.findings])) return [];
    for (const id of part.findings)
      if (better[0]?.findings.has(id) === false) part.used.lateFindings.add(id);
    return part.shared.filter((pair) => !isDecided(pair));
  });
}

function outcomesOf(parts: TalliedPart[]): Comparison['outcomes'] {
  const decided = new Set<string>();
  return parts.flatMap(({ outcomes, used }) => {
    const own = outcomes.filter(({ id }) => !decided.has(id));
    for (const { id } of own) decided.add(id);
    used.outcomes = own.length;
    return own;
  });
}

/** A judge that saw the replies and gave no outcome is not asked again. */
function lacksOutcomes(
  pull: ClassifiedPull,
  standing: Applicable[],
  judge: JudgeIdentity,
): boolean {
  const { isRemote } = judgeKind(judge);
  const settled = new Set(
    standing.flatMap(({ source, replies, outcomes }) =>
      isRemote || isSameJudge(source.judge, judge) ? [...replies] : outcomes.map(({ id }) => id),
    ),
  );
  const replied = isRemote
    ? evidenceOf(pull).agent_findings.flatMap((one) => (hasPersonsReply(one) ? one.id : []))
    : [...repliesToFindings(pull).keys()];
  return replied.some((id) => !settled.has(id));
}

function holdsFinding(labels: CommentLabels): boolean {
  return labelledPoints(labels).some(({ finding }) => finding.answer !== 'no');
}

function hasSeveralBots(pull: ClassifiedPull): boolean {
  return new Set(comparableFindings(pull).map(({ agent }) => agent)).size > 1;
}
