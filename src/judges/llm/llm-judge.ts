import pLimit from 'p-limit';
import { validate } from '../../files/validate.js';
import { messageOf, ReviewgapError } from '../../util/errors.js';
import { refuseAnswers } from '../check-answers.js';
import type { ChosenJudge, Judge } from '../judge.js';
import { asComparison, jsonSchemaOf } from '../model/answer-schemas.js';
import { INSTRUCTIONS_VERSION } from '../model/instructions.js';
import { openCache } from './cache.js';
import { connectModel } from './client.js';
import { describeCost } from './estimate.js';
import { comparisonQuestions, type ModelQuestion, retroQuestion } from './questions.js';
import type { LlmSettings } from './settings.js';

export function chooseLlmJudge(settings: LlmSettings, cacheFolder: string): ChosenJudge {
  return {
    judge: createLlmJudge(settings, cacheFolder),
    // Wider than the calls in flight, so that one slow PR does not idle the rest.
    window: settings.concurrency * 4,
    describeCost: (work) => describeCost(work, settings, cacheFolder),
  };
}

/** A judge that calls a model's API. Comments leave the machine. */
export function createLlmJudge(settings: LlmSettings, cacheFolder: string): Judge {
  const call = connectModel(settings);
  const cache = openCache(cacheFolder, settings);
  const limit = pLimit(settings.concurrency);

  /** An answer that does not fit gets one more try, with what was wrong. */
  async function askModel<Answer>(question: ModelQuestion<Answer>): Promise<Answer> {
    const { instructions, prompt } = question;
    const request = { instructions, messages: [prompt], schema: jsonSchemaOf(question.schema) };
    const first = await call(request);
    try {
      return checked(question, first, 'You');
    } catch (error) {
      const advice = `Answer again, in full. Last time: ${messageOf(error)}`;
      const second = await call({ ...request, messages: [prompt, advice] });
      return checked(question, second, settings.model);
    }
  }

  async function ask<Answer>(question: ModelQuestion<Answer>): Promise<Answer> {
    const cached = cache.get(question);
    if (cached) return cached;
    const answer = await limit(askModel<Answer>, question);
    cache.set(question, answer);
    return answer;
  }

  return {
    identity: { name: 'llm', model: settings.model, version: INSTRUCTIONS_VERSION },
    async compare(evidence) {
      const answers = [];
      for (const question of comparisonQuestions(evidence)) answers.push(await ask(question));
      const comments = answers.flatMap((answer) => answer.comments);
      return asComparison({ comments, shared: answers[0]?.shared ?? [] });
    },
    readRetro: (evidence) => ask(retroQuestion(evidence)),
  };
}

function checked<Answer>(question: ModelQuestion<Answer>, value: unknown, who: string): Answer {
  if (value === undefined) {
    throw new ReviewgapError(`${who} gave no complete JSON answer.`, { code: 'bad-answers' });
  }
  const answer = validate(question.schema, value, `${who} gave answers in the wrong shape`);
  refuseAnswers(question.problems(answer), who);
  return answer;
}
