import { isSevere } from '../../model/finding.js';
import {
  type CommentLabels,
  type Evidence,
  type Judgement,
  labelledPoints,
  type Statement,
  type ThreadTurn,
} from '../../model/judgement.js';
import { cleanText } from '../../text/markdown/clean-text.js';
import { groupBy, unique } from '../../util/collections.js';
import { askJudge } from '../ask-judge.js';
import type { Judge } from '../judge.js';
import type { Case } from './cases.js';

export interface Prediction {
  /** Of the type of `expect`. */
  predicted: boolean | string;
  /** The judge could not tell. The prediction is then what an audit would do: keep the gap. */
  unclear: boolean;
  reason: string | null;
  /** How many of the comment's points are findings. */
  points: number;
  /** The first serious finding, else the first finding, else the comment. */
  gravest: CommentLabels;
}

type CasePlace = Pick<Case, 'path' | 'line' | 'diff_hunk'>;

/**
 * The cases in the sets that a judge sees together. Match cases with one `group` and the same
 * candidates are comments on one PR, and an audit would weigh each with the others in view.
 */
export function asPulls<Each extends Case>(cases: Each[]): Each[][] {
  const pullOf = (each: Case): unknown =>
    each.task === 'match' && each.group != null
      ? JSON.stringify([String(each.group), each.candidates])
      : each;
  return [...groupBy(cases, pullOf).values()];
}

/**
 * One set from `asPulls` as a PR, with a comment for each case, numbered on from `earlier`. The judge
 * never sees a label.
 */
export function evidenceOfCases(cases: Case[], earlier = 0): Evidence {
  const [first] = cases;
  const candidates = first?.task === 'match' ? first.candidates : [];
  const turnOf = ({ speaker, text }: Omit<ThreadTurn, 'id'>): ThreadTurn => ({
    speaker,
    text: cleanText(text),
    id: null,
  });
  return {
    pr: '',
    title: '',
    files: unique(cases.flatMap(({ path }) => path ?? [])),
    comments: cases.map((each, index) => ({
      ...statement(`comment-${earlier + index + 1}`, textOf(each), each),
      channel: each.channel,
      review_state: each.review_state ?? null,
      before: each.before.map(turnOf),
      after: (each.after ?? []).map(turnOf),
    })),
    agent_findings: candidates.map((candidate, index) => ({
      ...statement(`finding-${index + 1}`, candidate.text, candidate),
      agent: 'agent',
    })),
  };
}

/** A prediction for each case of one set from `asPulls`. */
export async function predict(judge: Judge, cases: Case[]): Promise<Prediction[]> {
  const evidence = evidenceOfCases(cases);
  const { comments } = await askJudge(judge, evidence);
  const labels = new Map<string | undefined, CommentLabels>(comments.map((one) => [one.id, one]));
  return cases.map((each, index) =>
    predictionOf(each, labels.get(evidence.comments[index]?.id) as CommentLabels),
  );
}

/** A comment is a finding, or is matched, if any of its points is. */
export function predictionOf({ task }: Case, labels: CommentLabels): Prediction {
  const all = labelledPoints(labels);
  const findings = all.filter(({ finding }) => finding.answer !== 'no');
  const gravest = findings.find(isSerious) ?? findings[0] ?? labels;
  const common = { unclear: false, reason: null, points: findings.length, gravest };
  if (task === 'area') return { ...common, predicted: labels.area };
  if (task === 'category') return { ...common, predicted: labels.diagnostic_category };
  const { answer, reason } = strongest(all.map((point) => point[task])) ?? labels[task];
  const unclear = answer === 'unclear';
  const predicted = answer === 'yes' || (unclear && task === 'finding');
  return { ...common, predicted, unclear, reason };
}

export function isSerious({ serious, severity }: CommentLabels): boolean {
  return serious ?? isSevere(severity);
}

function strongest(judgements: Judgement[]): Judgement | undefined {
  return (
    judgements.find(({ answer }) => answer === 'yes') ??
    judgements.find(({ answer }) => answer === 'unclear')
  );
}

function textOf(each: Case): string {
  return each.task === 'match' ? each.human : each.text;
}

function statement(id: string, text: string, place: CasePlace): Statement {
  const { path = null, line = null, diff_hunk = null } = place;
  return { id, text: cleanText(text), path, line, start_line: null, diff_hunk };
}
