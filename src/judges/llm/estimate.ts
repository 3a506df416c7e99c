import { counted } from '../../util/text.js';
import { needsComparing } from '../check-answers.js';
import type { Work } from '../judge.js';
import { openCache } from './cache.js';
import { comparisonQuestions } from './questions.js';
import { describeModel, type LlmSettings } from './settings.js';

const CHARACTERS_A_TOKEN = 3.5;
/** Rough sizes in tokens. */
const TOKENS = { schema: 400, retro: 1500, answer: 50, answerPerComment: 130 };

/** What the work will cost beyond the cache, or undefined if it will cost nothing. */
export async function describeCost(
  work: AsyncIterable<Work> | Iterable<Work>,
  settings: LlmSettings,
  cacheFolder: string,
): Promise<string | undefined> {
  const cache = openCache(cacheFolder, settings);
  const total = { calls: 0, input: 0, output: 0 };
  const addCall = (input: number, output: number): void => {
    total.calls += 1;
    total.input += TOKENS.schema + input;
    total.output += TOKENS.answer + output;
  };
  for await (const { evidence, hasRetro } of work) {
    const questions = needsComparing(evidence) ? comparisonQuestions(evidence) : [];
    const output = (TOKENS.answerPerComment * evidence.comments.length) / questions.length;
    for (const { instructions, prompt } of questions.filter((each) => !cache.get(each))) {
      addCall((instructions.length + prompt.length) / CHARACTERS_A_TOKEN, output);
    }
    if (hasRetro) addCall(TOKENS.retro, 0);
  }
  if (total.calls === 0) return undefined;

  const about = (tokens: number): string =>
    Math.round(tokens).toLocaleString('en-US', { maximumSignificantDigits: 2 });
  const cost = `about ${counted(total.calls, 'call')}, ${about(total.input)} tokens in and ${about(total.output)} out`;
  const stop = total.calls > settings.maxCalls ? ', so this run will stop before the end' : '';
  return `Sending comments to ${describeModel(settings)}: ${cost}. The cap is ${counted(settings.maxCalls, 'call')}${stop}.`;
}
