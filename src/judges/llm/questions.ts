import type { z } from 'zod';
import type {
  Evidence,
  HumanComment,
  RetroEvidence,
  Statement,
  ThreadTurn,
} from '../../model/judgement.js';
import { chunks } from '../../util/collections.js';
import { comparisonProblems, retroProblems } from '../check-answers.js';
import { asComparison, comparisonAnswer, retroAnswer } from '../model/answer-schemas.js';
import { COMPARISON_INSTRUCTIONS, RETRO_INSTRUCTIONS } from '../model/instructions.js';

/** One call to a model. The evidence is the whole prompt, as JSON, so no comment can end it. */
export interface ModelQuestion<Answer> {
  instructions: string;
  prompt: string;
  schema: z.ZodType<Answer>;
  /** What is wrong with an answer of the right shape. */
  problems(answer: Answer): string[];
}

export type ComparisonQuestion = ModelQuestion<z.output<typeof comparisonAnswer>>;

const COMMENTS_A_CALL = 40;
const LIMITS = { text: 4000, turn: 800, earlier: 300, retro: 20_000, hunkLines: 12, files: 100 };

/** One question, unless the PR has more comments than one answer can hold. */
export function comparisonQuestions(evidence: Evidence): ComparisonQuestion[] {
  const batches = evidence.comments.length > 0 ? chunks(evidence.comments, COMMENTS_A_CALL) : [[]];
  return batches.map((comments, index) => {
    const earlier = [
      ...(evidence.answered ?? []),
      ...evidence.comments.slice(0, index * COMMENTS_A_CALL),
    ];
    const shown = {
      title: evidence.title,
      files: evidence.files.slice(0, LIMITS.files),
      agent_findings: evidence.agent_findings.map(({ replies: _, ...finding }) => shorten(finding)),
      earlier_comments_already_answered: earlier.map(({ id, text }) => ({
        id,
        text: cut(text, LIMITS.earlier),
      })),
      comments: comments.map(shortenComment),
    };
    return {
      instructions: COMPARISON_INSTRUCTIONS,
      prompt: JSON.stringify(shown, withoutEmpty),
      schema: comparisonAnswer,
      problems: (answer) =>
        comparisonProblems({ ...evidence, comments, answered: earlier }, asComparison(answer)),
    };
  });
}

export function retroQuestion(
  evidence: RetroEvidence,
): ModelQuestion<z.output<typeof retroAnswer>> {
  const shown = {
    findings: evidence.findings.map((each) => ({ ...each, text: cut(each.text, LIMITS.text) })),
    retros: evidence.retros.map((retro) => cut(retro, LIMITS.retro)),
  };
  return {
    instructions: RETRO_INSTRUCTIONS,
    prompt: JSON.stringify(shown),
    schema: retroAnswer,
    problems: (answer) => retroProblems(evidence, answer),
  };
}

function shortenComment(comment: HumanComment): HumanComment {
  const brief = (turn: ThreadTurn): ThreadTurn => ({ ...turn, text: cut(turn.text, LIMITS.turn) });
  const [root, ...rest] = comment.before;
  const before = root ? [root, ...rest.slice(-2)] : [];
  return {
    ...shorten(comment),
    before: before.map(brief),
    after: comment.after.slice(0, 2).map(brief),
  };
}

function shorten<Shown extends Statement>(statement: Shown): Shown {
  // The commented line is the hunk's last.
  const lines = statement.diff_hunk?.split('\n').slice(-LIMITS.hunkLines);
  const diff_hunk = lines?.map((line) => cut(line, LIMITS.earlier)).join('\n') ?? null;
  return { ...statement, text: cut(statement.text, LIMITS.text), diff_hunk };
}

function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/\p{Cs}$/u, '')} [cut]`;
}

function withoutEmpty(key: string, value: unknown): unknown {
  const isEmptyList = Array.isArray(value) && value.length === 0;
  const isAlwaysShown = key === 'comments' || key === 'agent_findings';
  return value === null || (isEmptyList && !isAlwaysShown) ? undefined : value;
}
