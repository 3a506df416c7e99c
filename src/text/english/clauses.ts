import { type CommentParts, commentParts } from '../markdown/prose.js';
import {
  AGREEMENT,
  CHALLENGE,
  CHEER,
  COURTESY,
  CURIOSITY,
  DEFECT,
  OF_SELF,
  PROCESS,
  REASSURANCE,
} from './act-phrases.js';
import { withoutBotCommands } from './bot-commands.js';
import { isQuestion, plainOf, sentencesOf } from './grammar.js';
import { problemKindsOf } from './problem-kinds.js';
import { isRequest, ORDER } from './request-phrases.js';
import { workReported } from './work-done.js';

/** What a clause does. */
export type Act =
  | 'request' // "Rename the flag."
  | 'defect' // "This leaks."
  | 'challenge' // "Is this still needed?"
  | 'question' // "Why a list?"
  | 'curiosity' // "What does this do?"
  | 'agreement' // "Good point."
  | 'status' // "Fixed."
  | 'courtesy' // "Thanks!"
  | 'process' // "Please rebase."
  | 'cheer' // "We need this!"
  | 'aside' // "I was away."
  | 'statement'; // Anything else.

export interface Clause {
  text: string;
  act: Act;
}

export interface ParsedComment extends CommentParts {
  clauses: Clause[];
}

const TURN = /[,;]? (?=(?:but|however|though|although|except),? \w+ )|; /i;
const ADDRESS = /^(?:@[\w.+[\]/-]+[\s,:]*)+/;

export function parseComment(text: string): ParsedComment {
  const parts = commentParts(text);
  return { ...parts, clauses: clausesOf(parts.words) };
}

/** The clauses of a writer's own words, so that "LGTM, but it leaks" is two. Commands are none. */
export function clausesOf(words: string): Clause[] {
  return sentencesOf(withoutBotCommands(words)).flatMap((sentence) => {
    const texts = sentence
      .replace(ADDRESS, '')
      .split(TURN)
      .filter((text) => /\p{L}|\+1/u.test(text));
    const acts = texts.map(actOf);
    return acts.map((act, index) => {
      const text = texts[index] ?? '';
      const isReservation =
        act === 'statement' &&
        acts[index - 1] === 'courtesy' &&
        /^(?:but|except|however)\b/i.test(text);
      return { text, act: isReservation ? 'defect' : act };
    });
  });
}

/** Whether a clause asks for a change or finds fault. */
export function isCritical({ act }: Clause): boolean {
  return act === 'request' || act === 'defect' || act === 'challenge';
}

function actOf(text: string): Act {
  const report = workReported(text);
  // "Fixed, it leaked" tells of an old fault, and "Tested, it leaks" of a present one.
  if (report === 'reviewed') return criticismIn(plainOf(text)) ?? 'status';
  if (report) return 'status';
  return actOfWords(plainOf(text));
}

function actOfWords(clause: string): Act {
  if (isCheer(clause)) return 'cheer';
  const asks = isQuestion(clause);
  if ((asks || /^just\b/.test(clause)) && CURIOSITY.test(clause) && !CHALLENGE.test(clause))
    return 'curiosity';
  const criticism = criticismIn(clause);
  if (isProcess(clause) && criticism !== 'defect') return 'process';
  if (criticism) return criticism;
  if (AGREEMENT.test(clause)) return 'agreement';
  if (COURTESY.test(clause) || REASSURANCE.test(clause)) return 'courtesy';
  if (asks) return 'question';
  if (OF_SELF.test(clause)) return 'aside';
  return namesFault(clause) ? 'defect' : 'statement';
}

/** "Nice, we need this" is a cheer. "It crashes, and we need this" and "Do we need this?" are not. */
function isCheer(clause: string): boolean {
  const start = clause.search(CHEER);
  if (start < 0) return false;
  const lead = clause.slice(0, start);
  return /(?:^|[,!:] |\band )$/.test(lead) && criticismIn(lead) === undefined;
}

/** A bare "Approving" is a courtesy, which takes nothing from a complaint that follows it. */
function isProcess(clause: string): boolean {
  return PROCESS.test(clause) && !ORDER.test(clause) && !/^approv\w+\W*$/.test(clause);
}

function criticismIn(clause: string): Act | undefined {
  if (REASSURANCE.test(clause)) return undefined;
  if (isRequest(clause)) return 'request';
  if (DEFECT.test(clause)) return 'defect';
  return isQuestion(clause) && CHALLENGE.test(clause) ? 'challenge' : undefined;
}

/**
 * Outside praise, to mention a race or a leak is to report one. That does not hold for
 * maintainability: "the translation comes from the server" names no fault.
 */
function namesFault(clause: string): boolean {
  return problemKindsOf(clause).some(({ area, isBroad }) => !isBroad && area !== 'maintainability');
}
