import type { z } from 'zod';
import type {
  AgentStatement,
  Evidence,
  HumanComment,
  RetroEvidence,
  RetroReading,
  Statement,
  ThreadTurn,
  TopicLabels,
} from '../../model/judgement.js';
import { hasPersonsReply, retroProblems, unansweredProblems } from '../check-answers.js';
import {
  type ComparisonAnswer,
  comparisonAnswer,
  retroAnswer,
  strictComparison,
  topicsAnswer,
} from './answer-schemas.js';
import type { ModelQuestion } from './connection.js';
import { COMPARISON_INSTRUCTIONS, RETRO_INSTRUCTIONS, TOPIC_INSTRUCTIONS } from './instructions.js';
import { answerProblems, namedTopic, topicProblems } from './read-answers.js';

type TopicsAnswer = z.output<typeof topicsAnswer>;

/** In characters. A long review may make a point in its last lines, so a person's comment has most. */
const LONGEST = {
  comment: 20_000,
  retro: 20_000,
  finding: 4000,
  turn: 800,
  line: 300,
  answered: 300,
};
const MOST = { hunkLines: 12, files: 100 };
const ANSWER_TOKENS = { comment: 150, outcome: 60, topic: 25 };

export function comparisonQuestion(evidence: Evidence): ModelQuestion<ComparisonAnswer> {
  const replied = evidence.agent_findings.filter(hasPersonsReply);
  return {
    kind: 'comparison',
    instructions: COMPARISON_INSTRUCTIONS,
    input: shortened(evidence),
    schema: comparisonAnswer,
    strictSchema: strictComparison,
    problems: (answer) => answerProblems(answer, evidence),
    answerTokens:
      ANSWER_TOKENS.comment * evidence.comments.length + ANSWER_TOKENS.outcome * replied.length,
  };
}

/** Asks only for the topic of each comment. */
export function topicsQuestion(evidence: Evidence): ModelQuestion<TopicsAnswer> {
  return {
    kind: 'topics',
    instructions: TOPIC_INSTRUCTIONS,
    input: shortened(evidence),
    schema: topicsAnswer,
    problems: ({ comments }) => [
      ...unansweredProblems(evidence, comments),
      ...comments.flatMap(({ topic }) => topicProblems(topic, evidence.topics)),
    ],
    answerTokens: ANSWER_TOKENS.topic * evidence.comments.length,
  };
}

export function asTopicLabels({ comments }: TopicsAnswer, { topics }: Evidence): TopicLabels[] {
  return comments.map(({ id, topic }) => ({ id, topic: namedTopic(topic, topics) ?? null }));
}

export function retroQuestion(evidence: RetroEvidence): ModelQuestion<RetroReading> {
  return {
    kind: 'retro',
    instructions: RETRO_INSTRUCTIONS,
    input: {
      pr: evidence.pr,
      findings: evidence.findings.map((each) => ({
        ...each,
        text: cut(each.text, LONGEST.finding),
      })),
      retros: evidence.retros.map((retro) => cut(retro, LONGEST.retro)),
    },
    schema: retroAnswer,
    problems: (answer) => retroProblems(evidence, answer),
  };
}

/** The evidence as a paid call shows it. The topics come first, so that a vendor can cache them. */
export function shortened({ topics, answered, ...evidence }: Evidence) {
  return {
    topics,
    pr: evidence.pr,
    title: evidence.title,
    files: evidence.files.slice(0, MOST.files),
    agent_findings: evidence.agent_findings.map(shortenFinding),
    answered: answered?.map(({ id, text }) => ({ id, text: cut(text, LONGEST.answered) })),
    comments: evidence.comments.map(shortenComment),
  };
}

function shortenFinding(finding: AgentStatement): AgentStatement {
  const replies = hasPersonsReply(finding) ? finding.replies?.map(shortenTurn) : undefined;
  return { ...shorten(finding, LONGEST.finding), replies };
}

function shortenComment(comment: HumanComment): HumanComment {
  const [root, ...rest] = comment.before;
  const before = root ? [root, ...rest.slice(-2)] : [];
  return {
    ...shorten(comment, LONGEST.comment),
    before: before.map(shortenTurn),
    after: comment.after.slice(0, 2).map(shortenTurn),
  };
}

function shortenTurn(turn: ThreadTurn): ThreadTurn {
  return { ...turn, text: cut(turn.text, LONGEST.turn) };
}

function shorten<Shown extends Statement>(statement: Shown, longest: number): Shown {
  // The commented line is the hunk's last.
  const lines = statement.diff_hunk?.split('\n').slice(-MOST.hunkLines);
  const diff_hunk = lines?.map((line) => cut(line, LONGEST.line)).join('\n') ?? null;
  return { ...statement, text: cut(statement.text, longest), diff_hunk };
}

function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/\p{Cs}$/u, '')} [cut]`;
}
