import type { ClassifiedPull, Item } from '../../model/classified-pull.js';
import type { AgentFinding } from '../../model/finding.js';
import type { CommentLabels, Comparison, Judgement } from '../../model/judgement.js';
import { fragmentOf } from '../../model/pull-ref.js';
import type { Correction, PullCorrections } from '../corrections/correction.js';
import { findingsNamed } from '../corrections/named-findings.js';
import { comparableFindings, reviewerComments } from '../evidence.js';

/** A reviewer's comment with its final labels: the judge's, under any correction. */
export interface Point {
  item: Item;
  labels: CommentLabels;
  correction: Correction | undefined;
  /** Later comments that make the same point. */
  repeats: Item[];
  /** The agent finding that it only agrees with, in that finding's own thread. */
  endorses: string | null;
}

export interface Points {
  findings: Point[];
  others: Point[];
  notes: string[];
}

/** Rule 1: which comments are human findings, each point counted once. */
export function pointsOf(
  pull: ClassifiedPull,
  comparison: Comparison,
  corrections: PullCorrections,
): Points {
  const answers = new Map(comparison.comments.map((labels) => [labels.id, labels]));
  const agentFindings = comparableFindings(pull);
  const points: Points = { findings: [], others: [], notes: [] };
  const firstMade = new Map<string | null, Point>();

  for (const item of reviewerComments(pull)) {
    const judged = answers.get(fragmentOf(item));
    if (!judged) throw new Error(`The answers leave out ${item.url}.`);
    const plain = { item, labels: judged, correction: undefined, repeats: [], endorses: null };
    const correction = usable(corrections.get(judged.id), item, pull, points.notes);
    const point = correction?.is
      ? overruled(plain, correction, pull)
      : { ...asEndorsement(plain, agentFindings), correction };
    const earlier = correction ? undefined : firstMade.get(judged.repeats);

    if (point.labels.finding.answer === 'no') points.others.push(point);
    else if (earlier && absorbs(earlier, point)) {
      earlier.repeats.push(item);
      firstMade.set(judged.id, earlier);
    } else {
      points.findings.push(point);
      firstMade.set(judged.id, point);
    }
  }
  return points;
}

/** A sure finding is never folded into a doubtful one, which is counted apart. */
function absorbs(earlier: Point, later: Point): boolean {
  return earlier.labels.finding.answer === 'yes' || later.labels.finding.answer !== 'yes';
}

function usable(
  correction: Correction | undefined,
  item: Item,
  pull: ClassifiedPull,
  notes: string[],
): Correction | undefined {
  if (correction?.is !== 'matched' || matchesOf(correction, pull).length > 0) return correction;
  notes.push(`The correction of ${item.url} was not applied: it names no agent finding here.`);
  return undefined;
}

function matchesOf({ matches = [] }: Correction, pull: ClassifiedPull): string[] {
  return matches.flatMap((name) => findingsNamed(pull, name)).map(({ id }) => id);
}

function overruled(point: Point, correction: Correction, pull: ClassifiedPull): Point {
  const reason = correction.note ? `Corrected: ${correction.note}` : 'Corrected by a person.';
  const ruled = (yes: boolean): Judgement => ({
    answer: yes ? 'yes' : 'no',
    confidence: 1,
    reason,
  });
  const ids = correction.is === 'matched' ? matchesOf(correction, pull) : [];
  const finding = ruled(correction.is !== 'no-finding');
  const match = { ...ruled(ids.length > 0), ids };
  return { ...point, correction, labels: { ...point.labels, finding, match } };
}

/** To say an agent's point again in the agent's own thread is no independent catch. */
function asEndorsement(point: Point, agentFindings: AgentFinding[]): Point {
  const { finding, match } = point.labels;
  const thread = point.item.inline?.thread_id;
  if (thread === undefined || finding.answer === 'no' || match.answer !== 'yes') return point;
  const agreed = agentFindings.find(
    ({ id, thread_ids }) => thread_ids.includes(thread) && match.ids.includes(id),
  );
  if (!agreed) return point;
  const reason = "It agrees with the agent's finding that began its thread.";
  const agreement: Judgement = { answer: 'no', confidence: match.confidence, reason };
  return { ...point, endorses: agreed.id, labels: { ...point.labels, finding: agreement } };
}
