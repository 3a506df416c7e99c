import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { validate } from '../../files/validate.js';
import { writeText } from '../../files/write-text.js';
import { digest } from '../../util/digest.js';
import { hasCode, messageOf, ReviewgapError } from '../../util/errors.js';
import { counted } from '../../util/text.js';
import { refuseAnswers } from '../check-answers.js';
import type { CallLimits, Connection, Model, ModelQuestion } from './connection.js';
import { describeCost } from './estimate.js';

/** After this many failed calls in a row, the fault is not in one question. */
const FAILURES_TO_STOP = 5;

/** Puts a cap, a cache, a limit on calls in flight and a check of answers around a connection. */
export function openModel(connection: Connection, limits: CallLimits, cacheFolder: string): Model {
  const cache = openCache(cacheFolder, connection.cacheKey);
  const limit = pLimit(limits.concurrency);
  let calls = 0;
  /** Since the last usable answer. */
  let failures: unknown[] = [];
  let refusal: unknown;

  function countCall(): void {
    if (++calls <= limits.maxCalls) return;
    throw new ReviewgapError(`The judge reached its cap of ${counted(limits.maxCalls, 'call')}.`, {
      hint: 'Run it again to go on, or raise --max-calls or "llm.maxCalls".',
      code: 'call-cap',
    });
  }

  async function call<Answer>(question: ModelQuestion<Answer>, advice?: string): Promise<Answer> {
    if (refusal) throw refusal;
    let value: unknown;
    let answer: Answer;
    try {
      value = await connection.send(question, { advice, countCall });
      answer = checked(question, value, connection.label);
    } catch (error) {
      if (hasCode(error, 'judge-unusable') || connection.isLasting?.(error)) refusal = error;
      // A resumed run begins with the questions that failed before, and must get past them.
      if (!hasCode(error, 'call-cap') && !cache.hasFailed(question)) failures.push(error);
      throw error;
    }
    failures = [];
    cache.set(question, value);
    return answer;
  }

  /** An answer that does not fit gets one more try, with what was wrong. */
  async function callAndMend<Answer>(question: ModelQuestion<Answer>): Promise<Answer> {
    try {
      return await call(question);
    } catch (error) {
      if (!hasCode(error, 'bad-answers')) throw error;
      return call(question, `Answer again, in full. Last time: ${messageOf(error)}`);
    }
  }

  async function askAnew<Answer>(question: ModelQuestion<Answer>): Promise<Answer> {
    if (!refusal && failures.length >= FAILURES_TO_STOP) throw gaveUp(failures.at(-1));
    try {
      return await callAndMend(question);
    } catch (error) {
      if (!refusal && !hasCode(error, 'call-cap')) cache.noteFailure(question);
      throw error;
    }
  }

  return {
    label: connection.label,
    ask: async (question) => cache.get(question) ?? limit(() => askAnew(question)),
    async describeCost(questions) {
      const uncached = async function* () {
        for await (const question of questions) if (!cache.get(question)) yield question;
      };
      return describeCost(uncached(), connection, limits);
    },
  };
}

function gaveUp(last: unknown): ReviewgapError {
  const message = `${FAILURES_TO_STOP} calls in a row failed, so no more were made. The last: ${messageOf(last)}`;
  return new ReviewgapError(message, {
    hint: 'Mend that, or try another --model. What was answered is kept.',
    code: 'judge-failed',
  });
}

function checked<Answer>(question: ModelQuestion<Answer>, value: unknown, who: string): Answer {
  let answer: Answer;
  try {
    answer = validate(question.schema, value, `${who} gave answers in the wrong shape`);
  } catch (cause) {
    throw new ReviewgapError(messageOf(cause), { code: 'bad-answers', cause });
  }
  refuseAnswers(question.problems?.(answer) ?? [], who);
  return answer;
}

/** One file an answer, keyed by the model, the instructions and the input. A damaged one is a miss. */
function openCache(folder: string, modelKey: unknown) {
  const pathOf = ({ instructions, input }: ModelQuestion<unknown>, ending = 'json'): string => {
    const key = digest([modelKey, instructions, input]);
    return join(folder, key.slice(0, 2), `${key}.${ending}`);
  };
  return {
    get<Answer>(question: ModelQuestion<Answer>): Answer | undefined {
      try {
        return checked(question, JSON.parse(readFileSync(pathOf(question), 'utf8')), 'The cache');
      } catch {
        return undefined;
      }
    },
    set: (question: ModelQuestion<unknown>, value: unknown): void =>
      writeText(pathOf(question), JSON.stringify(value)),
    hasFailed: (question: ModelQuestion<unknown>): boolean =>
      existsSync(pathOf(question, 'failed')),
    noteFailure(question: ModelQuestion<unknown>): void {
      // Where nothing was ever answered, the fault is the model's and not the question's.
      if (existsSync(folder) && readdirSync(folder).length > 0)
        writeText(pathOf(question, 'failed'), '');
    },
  };
}
