import {
  AGREEMENT,
  CHALLENGE,
  COMMAND,
  COURTESY,
  CURIOSITY,
  DEFECT,
  PROCESS,
  REASSURANCE,
  REQUEST,
  STATUS,
} from './act-phrases.js';
import { sentencesOf } from './own-words.js';

/** What a clause does. `remark` is any other statement. */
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
  | 'remark';

export interface Clause {
  text: string;
  act: Act;
}

const TURN = /[,;]? (?=(?:but|however|though|although|except)\b)|; /i;
const ADDRESS = /^(?:@[\w.+[\]/-]+[\s,:]*)+/;

/** The clauses of a writer's own words, so that "LGTM, but it leaks" counts as two. */
export function clausesOf(words: string): Clause[] {
  return sentencesOf(words)
    .flatMap((sentence) => sentence.replace(ADDRESS, '').split(TURN))
    .filter((text) => /\p{L}|\+1/u.test(text))
    .map((text) => ({ text, act: actOf(plainOf(text)) }));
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
  if (isQuestion && CURIOSITY.test(clause) && !CHALLENGE.test(clause)) return 'curiosity';
  const criticism = REASSURANCE.test(clause) ? undefined : criticismIn(clause, isQuestion);
  if (PROCESS.test(clause) && criticism !== 'defect' && !COMMAND.test(clause)) return 'process';
  if (criticism) return criticism;
  if (AGREEMENT.test(clause)) return 'agreement';
  if (COURTESY.test(clause) || REASSURANCE.test(clause)) return 'courtesy';
  return isQuestion ? 'question' : 'remark';
}

function criticismIn(clause: string, isQuestion: boolean): Act | undefined {
  if (COMMAND.test(clause) || REQUEST.test(clause)) return 'request';
  if (DEFECT.test(clause)) return 'defect';
  return isQuestion && CHALLENGE.test(clause) ? 'challenge' : undefined;
}
