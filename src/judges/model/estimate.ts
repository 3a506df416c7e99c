import { counted } from '../../util/text.js';
import type { CallLimits, Connection, ModelQuestions } from './connection.js';

const CHARACTERS_A_TOKEN = 3.5;
/** Rough sizes for one call. Current models think before they answer, and bill that as output. */
const TOKENS = { schema: 600, answer: 200, thinking: 500 };

export async function describeCost(
  questions: ModelQuestions,
  { label, overheadTokens = 0 }: Connection,
  { maxCalls }: CallLimits,
): Promise<string | undefined> {
  const total = { calls: 0, input: 0, output: 0 };
  for await (const { instructions, input, answerTokens = TOKENS.answer } of questions) {
    const characters = instructions.length + JSON.stringify(input).length;
    total.calls += 1;
    total.input += overheadTokens + TOKENS.schema + characters / CHARACTERS_A_TOKEN;
    total.output += TOKENS.thinking + answerTokens;
  }
  if (total.calls === 0) return undefined;

  const cost = `about ${counted(total.calls, 'call')}, ${about(total.input)} tokens in and ${about(total.output)} out, thinking included`;
  const stop = total.calls > maxCalls ? ', so this run will stop before the end' : '';
  return `Sending comments to ${label}: ${cost}. The cap is ${counted(maxCalls, 'call')}${stop}.`;
}

function about(tokens: number): string {
  return Math.round(tokens).toLocaleString('en-US', { maximumSignificantDigits: 2 });
}
