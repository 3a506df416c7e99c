import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeText } from '../../files/write-text.js';
import { digest } from '../../util/digest.js';
import type { ModelQuestion } from './questions.js';
import type { LlmSettings } from './settings.js';

export interface AnswerCache {
  get<Answer>(question: ModelQuestion<Answer>): Answer | undefined;
  set<Answer>(question: ModelQuestion<Answer>, answer: Answer): void;
}

/** One file an answer, keyed by model, instructions and evidence. A damaged one is a miss. */
export function openCache(folder: string, { provider, baseUrl, model }: LlmSettings): AnswerCache {
  const pathOf = ({
    instructions,
    prompt,
  }: Pick<ModelQuestion<never>, 'instructions' | 'prompt'>) => {
    const key = digest([provider, baseUrl, model, instructions, prompt]);
    return join(folder, key.slice(0, 2), `${key}.json`);
  };
  return {
    get(question) {
      try {
        const answer = question.schema.parse(JSON.parse(readFileSync(pathOf(question), 'utf8')));
        return question.problems(answer).length === 0 ? answer : undefined;
      } catch {
        return undefined;
      }
    },
    set: (question, answer) => writeText(pathOf(question), JSON.stringify(answer)),
  };
}
