import { ownWords } from '../markdown/prose.js';
import { clausesOf } from './clauses.js';
import { alternatives, anyOf } from './phrases.js';

const LEAST_WORDS = 4;
const MOST_CLAUSES = 2;

/** Speaks of people, plans, the past or the state of the work, as against what the software does. */
const OF_PROJECT = new RegExp(
  String.raw`#\d|@\w|^here\b|https?:|\b${alternatives(String.raw`i, us, let's, (?<!\b(?:on|for) )m[ey], was, were, (?:has|have) been, had, he, she, team, folks, everyone, prs?, pull request, issues?, tickets?,
  release[sd]?, milestone, roadmap, backport\w*, cherry.pick\w*, deployed, staging, land(?:s|ed)?, ship(?:s|ped|ping)?, ci, flake, green,
  plann?(?:ed|ing|s)?, schedul\w+, discuss\w*, talked, meeting, standup, thread, context, proposal, knows?, assigned, (?:un)?blocks?,
  today, tomorrow, (?:next|this|last) (?:week|month|sprint|year), (?:mon|tues|wednes|thurs|fri)day, part of, piece of, ready, inline, (?:some|few|several|couple of|my) (?:\w+ ){0,2}(?:comments|remarks|notes|thoughts|suggestions|questions), looks?, wrote, visibility, supersed\w+, preview`)}\b`,
);

/** Tells of something that went well. */
const OF_GOOD =
  anyOf(String.raw`good, great, nice, love, step forward, fine\b, better, clean, clear(?:er)?\b, simple, easier, faster, smaller, improve,
  help, useful, welcome, happy, works\b, working, pass(?:es|ing)?\W*$, (?:tests?|checks?) (?:\w+ )?pass, match(?:es)?\b, consistent, correct, as expected,
  resolved, addressed, fixed, solid, sound\b, saves, halves, no difference, without (?:\w+ )?(?:errors|problems|issues), in line with, checks out, same (?:approach|pattern|way), unchanged, well\b`);

/**
 * Whether a comment only says what the software does: "This doubles the bundle size". No word marks
 * it as a fault, but people seldom tell an author what their change does unless it should not.
 */
export function isPlainStatement(text: string): boolean {
  const clauses = clausesOf(ownWords(text));
  if (clauses.length === 0 || clauses.length > MOST_CLAUSES) return false;
  const plain = text.toLowerCase();
  return (
    clauses.every(
      ({ act, text }) => act === 'statement' && text.split(' ').length >= LEAST_WORDS,
    ) &&
    !OF_PROJECT.test(plain) &&
    !OF_GOOD.test(plain)
  );
}
