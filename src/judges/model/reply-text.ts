import { ReviewgapError } from '../../util/errors.js';
import { jsonIn } from '../../util/json-in.js';
import { excerpt } from '../../util/text.js';
import { wireSchemaOf } from './answer-schemas.js';
import type { ModelQuestion } from './connection.js';

type ReplyObject = Record<string, unknown>;

/** How many opening braces may lead nowhere, so that a long reply that is no JSON costs linear time. */
const FALSE_STARTS = 50;

/**
 * The answer in a model's reply, which may have a code fence, words or other JSON around it. Of the
 * objects with a key that was asked for it is the last, since a draft comes before the final one.
 */
export function jsonInReply(
  reply: string,
  { schema }: Pick<ModelQuestion<unknown>, 'schema'>,
  who: string,
): ReplyObject {
  const asked = wireSchemaOf(schema).properties as ReplyObject;
  const isAnswer = (object: ReplyObject): boolean =>
    Object.keys(object).some((key) => Object.hasOwn(asked, key.toLowerCase()));
  const answer = objectsIn(reply).findLast(isAnswer);
  if (answer) return answer;
  const said = reply.trim() === '' ? 'It said nothing.' : `It said: ${excerpt(reply, 120)}`;
  throw new ReviewgapError(`${who} gave no complete JSON answer. ${said}`, { code: 'bad-answers' });
}

/** The outermost JSON objects in a text. */
function objectsIn(text: string): ReplyObject[] {
  const objects: ReplyObject[] = [];
  const starts = /\{\s*"/g;
  let falseStarts = 0;
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const end = endOfObject(text, start.index);
    const object = jsonIn(text.slice(start.index, end));
    if (object) {
      objects.push(object as ReplyObject);
      starts.lastIndex = end;
    } else if (++falseStarts === FALSE_STARTS) break;
  }
  return objects;
}

/** The place after the brace that closes the one at `start`, or `start` if none does. */
function endOfObject(text: string, start: number): number {
  let [depth, isInString] = [0, false];
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '\\') at++;
    else if (character === '"') isInString = !isInString;
    else if (!isInString && character === '{') depth++;
    else if (!isInString && character === '}' && --depth === 0) return at + 1;
  }
  return start;
}

/** A question's input as a prompt. Keys that say nothing are left out, since tokens cost money. */
export function promptOf(input: object): string {
  return JSON.stringify(input, (key, value) => {
    const isEmptyList = Array.isArray(value) && value.length === 0;
    const isAlwaysShown = /^(?:comments|(?:agent_)?findings)$/.test(key);
    return value === null || (isEmptyList && !isAlwaysShown) ? undefined : value;
  });
}
