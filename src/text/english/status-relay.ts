import { ownWords } from '../markdown/prose.js';
import { commandsBot } from './bot-commands.js';
import { clausesOf } from './clauses.js';
import { anyOf } from './phrases.js';
import { workReported } from './work-done.js';

const APPROVAL = anyOf([
  {
    pattern: /(?:lgtm|looks (?:good|great|fine)|approv(?:e|ed|ing)|ship it)\b/,
    // Prow and its kin take a person's approval as a command.
    matches: ['Fixed now, looks good', '/lgtm', '/approve'],
  },
]);
const OPENING_LENGTH = 1000;

/** Whether a comment that is no finding only reports progress or commands a bot: no review. */
export function isStatusRelay(text: string): boolean {
  const words = ownWords(text, OPENING_LENGTH);
  if (APPROVAL.test(words)) return false;
  if (commandsBot(words)) return true;
  const opening = clausesOf(words)
    .flatMap((clause) => clause.text.split(', ').flatMap(clausesOf))
    .find(({ act }) => act !== 'courtesy' && act !== 'agreement');
  const report = opening && workReported(opening.text);
  return report !== undefined && report !== 'reviewed';
}
