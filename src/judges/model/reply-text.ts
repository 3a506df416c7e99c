import { ReviewgapError } from '../../util/errors.js';
import { excerpt } from '../../util/text.js';

/** How many opening braces to try, so that a long reply that is no JSON costs linear time. */
const STARTS_TRIED = 20;

/** The JSON object in a model's reply, which may have a code fence or some words around it. */
export function jsonInReply(reply: string, who: string): Record<string, unknown> {
  const end = reply.lastIndexOf('}') + 1;
  for (const { index } of [...reply.matchAll(/\{\s*"/g)].slice(0, STARTS_TRIED)) {
    try {
      return JSON.parse(reply.slice(index, end));
    } catch {
      // That brace was part of the words before the answer.
    }
  }
  const said = reply.trim() === '' ? 'It said nothing.' : `It said: ${excerpt(reply, 120)}`;
  throw new ReviewgapError(`${who} gave no complete JSON answer. ${said}`, { code: 'bad-answers' });
}

/** A question's input as a prompt. Keys that say nothing are left out, since tokens cost money. */
export function promptOf(input: object): string {
  return JSON.stringify(input, (key, value) => {
    const isEmptyList = Array.isArray(value) && value.length === 0;
    const isAlwaysShown = /^(?:comments|(?:agent_)?findings)$/.test(key);
    return value === null || (isEmptyList && !isAlwaysShown) ? undefined : value;
  });
}
