import type { Comparison, Evidence, TopicChoice } from '../../model/judgement.js';
import { chunks } from '../../util/collections.js';
import { hasCode } from '../../util/errors.js';
import { needsReading } from '../check-answers.js';
import type { ChosenJudge, Judge, Work } from '../judge.js';
import type { CallLimits, Connection, Model, ModelQuestion } from './connection.js';
import { INSTRUCTIONS_VERSION } from './instructions.js';
import { openModel } from './model.js';
import { asTopicLabels, comparisonQuestion, retroQuestion, topicsQuestion } from './questions.js';
import { asComparison } from './read-answers.js';

export interface ModelJudgeParts {
  name: string;
  /** Null where a program picks its own. */
  model: string | null;
  connection: Connection;
  limits: CallLimits;
  cacheFolder: string;
  topics: TopicChoice[];
}

/** More than this would not fit in one answer. */
const COMMENTS_A_CALL = 40;

/** A judge that asks a language model, through an API or a program. */
export function modelJudge(parts: ModelJudgeParts): ChosenJudge {
  const { limits, topics } = parts;
  const model = openModel(parts.connection, limits, parts.cacheFolder);
  const batchesOf = (evidence: Evidence): Evidence[] =>
    needsReading(evidence) ? inBatches({ ...evidence, topics }, COMMENTS_A_CALL) : [];

  const judge: Judge = {
    identity: { name: parts.name, model: parts.model, version: INSTRUCTIONS_VERSION },
    compare: (evidence) => compareBatches(model, batchesOf(evidence)),
    readRetro: (evidence) => model.ask(retroQuestion(evidence)),
  };
  const questionsOf = ({ comparison, retro, uncategorised }: Work): ModelQuestion<unknown>[] => [
    ...(comparison ? batchesOf(comparison).map(comparisonQuestion) : []),
    ...(retro ? [retroQuestion(retro)] : []),
    ...(uncategorised ? [topicsQuestion(uncategorised)] : []),
  ];
  async function* allQuestions(work: AsyncIterable<Work> | Iterable<Work>) {
    for await (const each of work) yield* questionsOf(each);
  }
  return {
    judge,
    // Wider than the calls in flight, so that one slow PR does not idle the rest.
    window: limits.concurrency * 4,
    model,
    describeCost: (work) => model.describeCost(allQuestions(work)),
    placeInTopics: async (evidence) =>
      asTopicLabels(await model.ask(topicsQuestion(evidence)), evidence),
  };
}

/** The first batch also asks about the bots' findings, so the others are not shown the replies. */
function inBatches(evidence: Evidence, size: number): Evidence[] {
  if (evidence.comments.length <= size) return [evidence];
  const withoutReplies = evidence.agent_findings.map(({ replies: _, ...finding }) => finding);
  return chunks(evidence.comments, size).map((comments, index) => ({
    ...evidence,
    comments,
    answered: [...(evidence.answered ?? []), ...evidence.comments.slice(0, index * size)],
    agent_findings: index === 0 ? evidence.agent_findings : withoutReplies,
  }));
}

async function compareBatches(model: Model, batches: Evidence[]): Promise<Comparison> {
  const answers: Comparison[] = [];
  for (const batch of batches) answers.push(await compareBatch(model, batch));
  return { shared: [], ...answers[0], comments: answers.flatMap(({ comments }) => comments) };
}

/** An answer that was cut off would be cut off again, so the batch is halved. */
async function compareBatch(model: Model, batch: Evidence): Promise<Comparison> {
  try {
    return asComparison(await model.ask(comparisonQuestion(batch)), batch);
  } catch (error) {
    if (!hasCode(error, 'answer-cut') || batch.comments.length < 2) throw error;
    return compareBatches(model, inBatches(batch, Math.ceil(batch.comments.length / 2)));
  }
}
