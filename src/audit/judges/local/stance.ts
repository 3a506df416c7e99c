import { sentencesOf } from '../../../classify/prose/own-words.js';
import { alternatives } from '../../../classify/prose/phrases.js';
import { type Term, termsOf } from '../../../classify/prose/terms.js';
import type { Edit } from './suggested-edit.js';

/** The things that a writer wants more of and less of, each as its key and its spelling. */
export interface Stance {
  wants: Map<string, string>;
  rejects: Map<string, string>;
}

/** What a phrase wants and rejects, and whether that turns round when it only describes the code. */
type Rule = [pattern: RegExp, turnsWhenDescribing: boolean];

// Up to four words or code spans, ending where the phrase does.
const ENDS = alternatives(`and, as, at, because, but, for, from, here, if, in, instead, is, on, or,
  rather, since, so, that, to, when, which, with`);
const WORD = String.raw`(?:\x60[^\x60]{1,80}\x60|(?!${ENDS}\b)[\w$'"-]{1,60}(?:\.\w{1,60}){0,4}(?:\(\))?)`;
const THING = `${WORD}(?: ${WORD}){0,3}`;
const WANTED = `(?<wanted>${THING})`;
const REJECTED = `(?<rejected>${THING})`;
const NOT = String.raw`(?:n't|not|never|no need to|avoid|stop)`;
const MORE = alternatives(`add(?:ing)?, keep(?:ing)?, includ(?:e|ing), us(?:e|ing), restor(?:e|ing),
  retain(?:ing)?, enabl(?:e|ing), increas(?:e|ing), extract(?:ing)?, prefer`);
const LESS = alternatives(`remov(?:e|ing), drop(?:ping)?, delet(?:e|ing), disabl(?:e|ing), avoid,
  decreas(?:e|ing), reduc(?:e|ing), lower(?:ing)?, inlin(?:e|ing), get rid of`);

const RULES: Rule[] = (
  [
    [`(?<last>${WORD}) (?:here )?(?:instead of|rather than) ${REJECTED}`, true],
    [`replac(?:e|es|ed|ing) ${REJECTED} with ${WANTED}`, true],
    [`(?:renam|chang|switch)(?:e|ing)? (?:from )?${REJECTED} to ${WANTED}`, false],
    [`should (?:be|use) ${WANTED}, not ${REJECTED}`, false],
    [`${NOT} (?:to )?(?:${MORE}|need) ${REJECTED}`, false],
    [`${NOT} (?:to )?${LESS} ${WANTED}`, false],
    [`(?<!${NOT} (?:to )?)${MORE} ${WANTED}`, false],
    [`(?<!${NOT} (?:to )?)${LESS} ${REJECTED}`, false],
    [`should (?:be|use) ${WANTED}`, false],
    [`should(?:n't| not) be ${REJECTED}`, false],
    [
      `(?<lastRejected>${WORD}) (?:here )?(?:is|are|seems?) (?:unnecessary|redundant|not needed)`,
      false,
    ],
  ] as const
).map(([source, turns]) => [new RegExp(String.raw`(?<![\w.\x60])${source}`, 'gi'), turns]);

const ASKS =
  /\b(?:should|consider|please|could|can|let's|prefer|suggest|recommend|better|must|need|would|why not|maybe)\b|'d\b|(?:^|[:,] )(?:just )?(?:use|call|pass|return|make|keep|replace|throw|raise|log|store|check|add|remove|drop|delete|rename|change|switch|avoid|don't|do not|increase|decrease|reduce|lower|inline|extract|enable|disable|include|restore)\b/i;

export function stanceOf(words: string, edit: Edit | null): Stance {
  const wanted = [...(edit?.added ?? [])];
  const rejected = [...(edit?.removed ?? [])];
  for (const clause of sentencesOf(words).flatMap((sentence) => sentence.split(/; | [-–—] /))) {
    for (const [pattern, turns] of RULES) {
      for (const match of clause.matchAll(pattern)) {
        const { groups = {} } = match;
        const asks = ASKS.test(clause.slice(0, match.index + match[0].length));
        if (!(asks || turns || groups.lastRejected || /\bneed\b/.test(match[0]))) continue;
        const [more, less] = asks || !turns ? [wanted, rejected] : [rejected, wanted];
        more.push(...thingOf(groups.wanted ?? groups.last));
        less.push(...thingOf(groups.rejected ?? groups.lastRejected));
      }
    }
  }
  return { wants: keyed(wanted, rejected), rejects: keyed(rejected, wanted) };
}

/** A thing that one wants and the other rejects, unless they agree on as much. */
export function disputedThing(a: Stance, b: Stance): string | undefined {
  const disputed = [...common(a.wants, b.rejects), ...common(a.rejects, b.wants)];
  const agreed = [...common(a.wants, b.wants), ...common(a.rejects, b.rejects)];
  return disputed.length > agreed.length ? disputed[0] : undefined;
}

/** A phrase that holds a name is about that name, and not about its parts. */
function thingOf(phrase = ''): Term[] {
  const terms = termsOf(phrase);
  const names = terms.filter(({ role }) => role === 'name');
  return names.length > 0 ? names : terms;
}

function keyed(terms: Term[], except: Term[]): Map<string, string> {
  const map = new Map(terms.map(({ key, spelling }) => [key, spelling]));
  for (const { key } of except) map.delete(key);
  return map;
}

function common(a: Map<string, string>, b: Map<string, string>): string[] {
  return [...a].filter(([key]) => b.has(key)).map(([, spelling]) => spelling);
}
