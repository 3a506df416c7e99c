import {
  ADVERB,
  DETERMINER,
  holdsMainVerb,
  isQuestion,
  PREPOSITION,
  PRONOUN,
  plainOf,
} from './grammar.js';
import { oneOf, openingWith, regex } from './phrases.js';

/**
 * What a writer reports: a change to the code, their own work as a reviewer, other news such as
 * a rebase, or work that is still to come.
 */
export type WorkReport = 'changed' | 'reviewed' | 'news' | 'promised';

const CHANGED = oneOf(`done fixed addressed resolved updated added removed changed renamed reverted
  moved applied implemented taken`);
const REVIEWED = oneOf('tested verified confirmed reviewed merged closed');
const NEWS = oneOf('pushed rebased acknowledged noted');

const LEAD_IN = regex`(?:${oneOf('ok okay yes sure thanks now just all both also already')},? ){0,3}`;
const I_HAVE = /(?:i|we)(?:'ve| have)? (?:just |now |also |already )?/;
const IT_IS = /(?:this|that|it|all)(?:'s| is| was| are| were| ha(?:s|ve) been)/;
const MENDED = oneOf('done fixed addressed resolved');
const CLAUSE_END = /\s*(?:$|[^\w\s])/;

const REPORTS: Record<WorkReport, RegExp> = {
  changed: openingWith([
    {
      pattern: regex`${LEAD_IN}${I_HAVE}?${CHANGED}(?! the wrong)`,
      matches: ['Done', "Thanks, I've updated it", 'Added a test'],
      rejects: ['Not fixed', 'Fixed-size buffers overflow', 'Fixed the wrong function'],
    },
    {
      pattern: regex`${IT_IS} (?:(?:now|already|all) ${MENDED}|${MENDED}(?=${CLAUSE_END}| now\b))`,
      matches: ['This is done.', 'That is now fixed on main'],
      rejects: ['This is done twice', 'It is resolved against the wrong folder'],
    },
    {
      pattern: regex`${IT_IS} (?:fixed|addressed|resolved) (?:in|by|with)`,
      matches: ['This was fixed in the last push'],
    },
    {
      pattern: regex`(?:\w+ )?should (?:now be ${MENDED}|be ${MENDED} (?:now|(?:in|by) #\d+))`,
      matches: ['Should be fixed now', 'This should be addressed by #12'],
      rejects: ['This should be fixed', 'This should be done in the caller'],
    },
    {
      pattern: /(?!introduced)[a-z]{3,20}ed in (?:commit )?[\da-f]{7,40}|已修复/,
      matches: ['Trimmed in 2222222', '已修复'],
      rejects: ['Introduced in 2222222'],
    },
  ]),
  reviewed: openingWith([
    {
      pattern: regex`${LEAD_IN}${I_HAVE}?${REVIEWED}|ack`,
      matches: ['Tested on Ubuntu', 'Merged', 'ACK 1474f0d'],
    },
    {
      pattern: regex`${LEAD_IN}(?:merging|closing|(?:happy to|we'll) merge)(?: this| it)?(?=${CLAUSE_END}| (?:in|as|now)\b)`,
      matches: ['Merging now', 'Closing this.'],
      rejects: ['Closing the stream here drops data'],
    },
  ]),
  news: openingWith([
    {
      pattern: regex`${LEAD_IN}${I_HAVE}?${NEWS}`,
      matches: ['Rebased on main', 'I just pushed it'],
    },
    {
      pattern: /note (?:for|to) (?:other |future )?(?:reviewers|self)/,
      matches: ['Note to self: look again'],
    },
  ]),
  promised: openingWith([
    {
      pattern: regex`${LEAD_IN}(?:will (?:do|fix)|on it|i(?:'ll| will|'m going to)(?! need))`,
      matches: ['Sure, will do', "I'll look tomorrow"],
      rejects: ["I'll need a test for this"],
    },
  ]),
};

/** A participle before a noun, as in "added tests", which may go on to be a subject. */
const BEFORE_NOUN = regex`^\W*${LEAD_IN}(?:\w+ed|done|ack) (?!(?:${DETERMINER}|${PRONOUN}|${PREPOSITION}|${ADVERB})\b)`;

/** The work that a clause opens by reporting. "Added tests do not cover it" reports none. */
export function workReported(clause: string): WorkReport | undefined {
  if (isQuestion(clause)) return undefined;
  const plain = plainOf(clause.replace(/`([\da-f]{7,40})`/g, '$1'));
  const report = (Object.keys(REPORTS) as WorkReport[]).find((key) => REPORTS[key].test(plain));
  const participle = report && BEFORE_NOUN.exec(plain)?.[0];
  return participle && holdsMainVerb(plain.slice(participle.length)) ? undefined : report;
}
