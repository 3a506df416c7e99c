import {
  AGREEMENT,
  CHALLENGE,
  COMMAND,
  COURTESY,
  CURIOSITY,
  DEFECT,
  OF_SELF,
  PROCESS,
  REASSURANCE,
  REQUEST,
  STATUS,
  UNSPACED_REQUEST,
} from './act-phrases.js';
import { sentencesOf } from './own-words.js';
import { problemKindsOf } from './problem-kinds.js';

/** What a clause does. An `aside` is about its writer, and a `remark` is any other statement. */
export type Act =
  | 'request'
  | 'defect'
  | 'challenge'
  | 'question'
  | 'curiosity'
  | 'agreement'
  | 'status'
  | 'courtesy'
  | 'process'
  | 'aside'
  | 'remark';

export interface Clause {
  text: string;
  act: Act;
}

const TURN = /[,;]? (?=(?:but|however|though|although|except),? \w+ )|; /i;
const ADDRESS = /^(?:@[\w.+[\]/-]+[\s,:]*)+/;

/** The clauses of a writer's own words, so that "LGTM, but it leaks" counts as two. */
export function clausesOf(words: string): Clause[] {
  return sentencesOf(words).flatMap((sentence) => {
    const texts = sentence
      .replace(ADDRESS, '')
      .split(TURN)
      .filter((text) => /\p{L}|\+1/u.test(text));
    const acts = texts.map((text) => actOf(plainOf(text)));
    return acts.map((act, index) => {
      const text = texts[index] ?? '';
      const isReservation =
        act === 'remark' &&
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

function plainOf(clause: string): string {
  return clause
    .replace(/`[^`]{1,300}`/g, 'code')
    .replace(/\*+/g, '')
    .toLowerCase();
}

function actOf(clause: string): Act {
  const isQuestion = /[?？]\W{0,8}$/.test(clause);
  if (STATUS.test(clause) && !isQuestion) return 'status';
  if ((isQuestion || /^just\b/.test(clause)) && CURIOSITY.test(clause) && !CHALLENGE.test(clause))
    return 'curiosity';
  const criticism = REASSURANCE.test(clause) ? undefined : criticismIn(clause, isQuestion);
  if (isProcess(clause) && criticism !== 'defect') return 'process';
  if (criticism) return criticism;
  if (AGREEMENT.test(clause)) return 'agreement';
  if (COURTESY.test(clause) || REASSURANCE.test(clause)) return 'courtesy';
  if (isQuestion) return 'question';
  if (OF_SELF.test(clause)) return 'aside';
  return namesFault(clause) ? 'defect' : 'remark';
}

/** A bare "Approving" is a courtesy, which takes nothing from a complaint that follows it. */
function isProcess(clause: string): boolean {
  return PROCESS.test(clause) && !COMMAND.test(clause) && !/^approv\w+\W*$/.test(clause);
}

function criticismIn(clause: string, isQuestion: boolean): Act | undefined {
  if (COMMAND.test(clause) || REQUEST.test(clause) || UNSPACED_REQUEST.test(clause))
    return 'request';
  if (DEFECT.test(clause)) return 'defect';
  return isQuestion && CHALLENGE.test(clause) ? 'challenge' : undefined;
}

/** Outside praise, to speak of a race or a leak is to report one. Upkeep is spoken of more idly. */
function namesFault(clause: string): boolean {
  return problemKindsOf(clause).some(({ area, isBroad }) => !isBroad && area !== 'maintainability');
}
