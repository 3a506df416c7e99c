import type { HumanFinding } from '../../model/audit.js';
import type { ClassifiedPull, Item } from '../../model/classified-pull.js';
import type { AgentFinding } from '../../model/finding.js';
import {
  type CommentLabels,
  type Comparison,
  type Judgement,
  labelledPoints,
} from '../../model/judgement.js';
import { fragmentOf } from '../../model/pull-ref.js';
import type { Correction, PullCorrections } from '../corrections/correction.js';
import { matchesOf, placeCorrections } from '../corrections/place-corrections.js';
import { comparableFindings, reviewerComments } from '../evidence.js';
import { findingsWithIds } from './findings-by-id.js';

/** One point of a reviewer's comment with its final labels: the judge's, under any correction. */
export interface ReviewPoint {
  item: Item;
  /** Its own words, which are the whole comment unless that makes several points. */
  text: string;
  labels: CommentLabels;
  correction: Correction | undefined;
  /** What the judge's labels make of it, if the correction overrules them. */
  before?: HumanFinding['before_correction'];
  /** Later comments that make the same point. */
  repeats: Item[];
  /** The agent finding that it only agrees with, in that finding's own thread. */
  endorses: string | null;
}

export interface Points {
  findings: ReviewPoint[];
  others: ReviewPoint[];
  /** Why a correction was not applied, by the id that it has in the file. */
  unapplied: Map<string, string>;
}

/** Which points of people's comments are findings, each counted once. */
export function pointsOf(
  pull: ClassifiedPull,
  comparison: Comparison,
  corrections: PullCorrections,
): Points {
  const judged = judgedPoints(pull, comparison);
  const { placed, unapplied } = placeCorrections(pull, judged, corrections);
  const applied = new Map(
    [...placed].map(([id, point]) => [point, corrections.get(id) as Correction]),
  );
  const agentFindings = comparableFindings(pull);
  const points: Points = { findings: [], others: [], unapplied };
  const firstMade = new Map<string | null, ReviewPoint>();

  for (const plain of judged) {
    const { id, repeats } = plain.labels;
    const correction = correctionOf(plain, applied);
    const rated = withSeriousness(plain, correction);
    const point = correction?.is
      ? overruled(rated, correction, pull)
      : { ...asEndorsement(rated, agentFindings), correction };
    const earlier = correction ? undefined : firstMade.get(repeats);

    if (point.labels.finding.answer === 'no') points.others.push(point);
    else if (earlier && absorbs(earlier, point)) {
      if (earlier.item !== point.item) earlier.repeats.push(point.item);
      firstMade.set(id, earlier);
    } else {
      points.findings.push(point);
      firstMade.set(id, point);
    }
  }
  return points;
}

/** Every point as the judge labelled it, oldest first. */
export function judgedPoints(pull: ClassifiedPull, { comments }: Comparison): ReviewPoint[] {
  const answers = new Map(comments.map((labels) => [labels.id, labels]));
  return reviewerComments(pull).flatMap((item) => {
    const answer = answers.get(fragmentOf(item));
    if (!answer) throw new Error(`The answers leave out ${item.url}.`);
    return labelledPoints(answer).map((labels) => ({
      item,
      text: labels.text?.trim() || item.text,
      labels,
      correction: undefined,
      repeats: [],
      endorses: null,
    }));
  });
}

/** A point's own correction, else one that says that its whole comment is no finding. */
function correctionOf({ item, labels }: ReviewPoint, all: PullCorrections): Correction | undefined {
  const ofComment = all.get(fragmentOf(item));
  const isStruckOut = ofComment?.is === 'no-finding' && ofComment.point === undefined;
  return all.get(labels.id) ?? (isStruckOut ? ofComment : undefined);
}

/** A sure finding is never folded into a doubtful one, which is counted apart. */
function absorbs(earlier: ReviewPoint, later: ReviewPoint): boolean {
  return earlier.labels.finding.answer === 'yes' || later.labels.finding.answer !== 'yes';
}

function withSeriousness(point: ReviewPoint, { serious }: Correction = {}): ReviewPoint {
  return serious === undefined ? point : { ...point, labels: { ...point.labels, serious } };
}

function overruled(point: ReviewPoint, correction: Correction, pull: ClassifiedPull): ReviewPoint {
  const reason = correction.note ? `Corrected: ${correction.note}` : 'Corrected by a person.';
  const ruled = (yes: boolean): Judgement => ({
    answer: yes ? 'yes' : 'no',
    confidence: 1,
    reason,
  });
  const ids = correction.is === 'matched' ? matchesOf(correction, pull).map(({ id }) => id) : [];
  const finding = ruled(correction.is !== 'no-finding');
  const match = { ...ruled(ids.length > 0), ids };
  return { ...point, correction, labels: { ...point.labels, finding, match } };
}

/** To say an agent's point again in the agent's own thread is no independent catch. */
function asEndorsement(point: ReviewPoint, agentFindings: AgentFinding[]): ReviewPoint {
  const { finding, match } = point.labels;
  const thread = point.item.inline?.thread_id;
  if (thread === undefined || finding.answer === 'no' || match.answer !== 'yes') return point;
  const agreed = findingsWithIds(agentFindings, match.ids).find(({ thread_ids }) =>
    thread_ids.includes(thread),
  );
  if (!agreed) return point;
  const reason = "It agrees with the agent's finding that began its thread.";
  const agreement: Judgement = { answer: 'no', confidence: match.confidence, reason };
  return { ...point, endorses: agreed.id, labels: { ...point.labels, finding: agreement } };
}
