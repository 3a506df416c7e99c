import type { CommentLabels, Evidence, Statement } from '../../model/judgement.js';
import { cleanText } from '../../text/markdown/clean-text.js';
import { groupBy, unique } from '../../util/collections.js';
import { askJudge } from '../ask-judge.js';
import type { Judge } from '../judge.js';
import type { Case, EvalTask } from './cases.js';

export interface Prediction {
  /** Of the type of `expect`. */
  predicted: boolean | string;
  /** The judge could not tell. The prediction is then what an audit would do: keep the gap. */
  unclear: boolean;
  reason: string | null;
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

/** One set from `asPulls` as a PR, with a comment for each case. The judge never sees `expect`. */
export function evidenceOfCases(cases: Case[]): Evidence {
  const [first] = cases;
  const candidates = first?.task === 'match' ? first.candidates : [];
  return {
    pr: '',
    title: '',
    files: unique(cases.flatMap(({ path }) => path ?? [])),
    comments: cases.map((each, index) => ({
      ...statement(commentId(index), each.task === 'match' ? each.human : each.text, each),
      channel: each.channel,
      review_state: null,
      before: each.before.map((turn) => ({ ...turn, id: null })),
      after: [],
    })),
    agent_findings: candidates.map((candidate, index) => ({
      ...statement(`finding-${index + 1}`, candidate.text, candidate),
      agent: 'agent',
    })),
  };
}

/** A prediction for each case of one set from `asPulls`. */
export async function predict(judge: Judge, cases: Case[]): Promise<Prediction[]> {
  const { comments } = await askJudge(judge, evidenceOfCases(cases));
  const labels = new Map(comments.map((each) => [each.id, each]));
  return cases.map(({ task }, index) =>
    predictionOf(task, labels.get(commentId(index)) as CommentLabels),
  );
}

function predictionOf(task: EvalTask, labels: CommentLabels): Prediction {
  if (task === 'area') return { predicted: labels.area, unclear: false, reason: null };
  if (task === 'category') {
    return { predicted: labels.diagnostic_category, unclear: false, reason: null };
  }
  // A comment of several points is a finding, or is matched, if any of them is.
  const judgements = [labels, ...(labels.further_points ?? [])].map((point) => point[task]);
  const { answer, reason } = judgements.find((each) => each.answer === 'yes') ?? labels[task];
  const unclear = answer === 'unclear';
  return { predicted: answer === 'yes' || (unclear && task === 'finding'), unclear, reason };
}

function commentId(index: number): string {
  return `comment-${index + 1}`;
}

function statement(id: string, text: string, place: CasePlace): Statement {
  const { path = null, line = null, diff_hunk = null } = place;
  return { id, text: cleanText(text), path, line, start_line: null, diff_hunk };
}
