import { cleanText } from '../../classify/markup/clean-text.js';
import { askJudge } from '../check-answers.js';
import type { CommentLabels, Evidence, Judge, Statement } from '../judge.js';
import type { Case } from './cases.js';

export interface Prediction {
  /** Of the type of `expect`. */
  predicted: boolean | string;
  /** The judge could not tell. The prediction is then what an audit would do: keep the gap. */
  unclear: boolean;
  reason: string | null;
}

type Place = Pick<Case, 'path' | 'line' | 'diff_hunk'>;

/** A case as a PR with one comment. The judge is never shown `expect`. */
export function evidenceOfCase(testCase: Case): Evidence {
  const { channel, before, path } = testCase;
  const isMatch = testCase.task === 'match';
  const comment = statement('comment', isMatch ? testCase.human : testCase.text, testCase);
  const turns = before.map((turn) => ({ ...turn, id: null }));
  return {
    pr: '',
    title: '',
    files: path ? [path] : [],
    comments: [{ ...comment, channel, review_state: null, before: turns, after: [] }],
    agent_findings: (isMatch ? testCase.candidates : []).map((candidate, index) => ({
      ...statement(`finding-${index + 1}`, candidate.text, candidate),
      agent: 'agent',
    })),
  };
}

export async function predict(judge: Judge, testCase: Case): Promise<Prediction> {
  const { comments } = await askJudge(judge, evidenceOfCase(testCase));
  const { finding, match, area, diagnostic_category } = comments[0] as CommentLabels;
  if (testCase.task === 'area') return { predicted: area, unclear: false, reason: null };
  if (testCase.task === 'category') {
    return { predicted: diagnostic_category, unclear: false, reason: null };
  }
  const { answer, reason } = testCase.task === 'match' ? match : finding;
  const unclear = answer === 'unclear';
  const predicted = answer === 'yes' || (unclear && testCase.task === 'finding');
  return { predicted, unclear, reason };
}

function statement(id: string, text: string, place: Place): Statement {
  const { path = null, line = null, diff_hunk = null } = place;
  return { id, text: cleanText(text), path, line, start_line: null, diff_hunk };
}
