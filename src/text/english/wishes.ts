import { sentencesOf } from './grammar.js';
import { alternatives, anyOf } from './phrases.js';
import { requestStart } from './request-phrases.js';
import { onlyIn, type Term, termsOf } from './terms.js';

/** The things that a writer wants more of and less of: from the key of each to its spelling. */
export interface Stance {
  wants: Map<string, string>;
  rejects: Map<string, string>;
}

interface Wish {
  wanted: Term[];
  rejected: Term[];
}

// A thing is up to four words or code spans, and ends where its phrase does.
const ENDS = alternatives(`and, as, at, because, but, for, from, here, if, in, instead, is, on, or,
  rather, since, so, that, to, when, which, with`);
const WORD = String.raw`(?:\x60[^\x60]{1,80}\x60|(?!${ENDS}\b)[\w$'"-]{1,60}(?:\.\w{1,60}){0,4}(?:\(\))?)`;
const THING = `${WORD}(?: ${WORD}){0,3}`;
const WANTED = `(?<wanted>${THING})`;
const REJECTED = `(?<rejected>${THING})`;

const NOT = "(?:don't|do not|shouldn't|should not|let's not|never|no need to|avoid|stop)(?: to)? ";
const MORE = alternatives(`add(?:ing)?, keep(?:ing)?, includ(?:e|ing), us(?:e|ing), restor(?:e|ing),
  retain(?:ing)?, enabl(?:e|ing), increas(?:e|ing), extract(?:ing)?, cach(?:e|ing), prefer`);
const LESS = alternatives(`remov(?:e|ing), drop(?:ping)?, delet(?:e|ing), disabl(?:e|ing),
  decreas(?:e|ing), reduc(?:e|ing), lower(?:ing)?, inlin(?:e|ing), get rid of`);

/** Each says one thing as a request, and the reverse as a complaint: "it uses A instead of B". */
const CHOICES = patterns([
  `(?<wanted>${WORD}) (?:here |(?:should be |is )\\w+ed )?(?:instead of|rather than) ${REJECTED}`,
  `replac(?:e|es|ed|ing) ${REJECTED} with ${WANTED}`,
]);
/** These count only as requests. */
const REQUESTS = patterns([
  `(?:renam|chang|switch)(?:e|ing)? (?:from )?${REJECTED} to ${WANTED}`,
  `${NOT}${MORE} ${REJECTED}`,
  `${NOT}${LESS} ${WANTED}`,
  `(?<!${NOT})${MORE} ${WANTED}`,
  `(?<!${NOT})${LESS} ${REJECTED}`,
  `should (?:be|use) (?!\\w+ed\\b)${WANTED}(?:, not ${REJECTED})?`,
  `should(?:n't| not) be ${REJECTED}`,
  `(?:don't|do not) need ${REJECTED}`,
]);

/** A complaint is a wish too. */
const COMPLAINTS = patterns([
  `(?:missing|lacks|(?:has|have|is|are) no|(?<!n't |not |no )needs(?! to)) ${WANTED}`,
  `${REJECTED} (?:is|are|seems|looks) (?:redundant|unnecessary|unused|superfluous|not needed)`,
]);

/** Changes that undo each other, whatever words name the thing to be changed. */
const DIRECTIONS = Object.entries({
  size: [
    String.raw`too (?:short|low|small), (?:increase|raise|bump) (?:it|this)\b`,
    String.raw`too (?:long|high|large|big), (?:decrease|reduce|lower|shorten) (?:it|this)\b`,
  ],
  extraction: [
    String.raw`(?:extract|pull|mov|split)\w* (?:\S+ ){0,4}into (?:an?|its own) (?:\w+ )?(?:helper|function|method|variable|constant)`,
    String.raw`inlin(?:e|ing) (?:it|this|the)\b, be inlined`,
  ],
}).map(([name, ways]) => ({
  term: { key: `@${name}`, spelling: name, role: 'word', share: 1 } satisfies Term,
  ways: ways.map(anyOf),
}));

export function stanceOf(words: string, edit: { added: Term[]; removed: Term[] } | null): Stance {
  const clauses = sentencesOf(words).flatMap((sentence) => sentence.split(/; | [-–—] /));
  const wishes = [...clauses.flatMap(wishesIn), ...directionsIn(words.toLowerCase())];
  if (edit) wishes.push({ wanted: edit.added, rejected: edit.removed });
  const wanted = wishes.flatMap((wish) => wish.wanted);
  const rejected = wishes.flatMap((wish) => wish.rejected);
  return { wants: keyed(wanted, rejected), rejects: keyed(rejected, wanted) };
}

/** A thing that one wants and the other rejects, unless they agree on as much. */
export function disputedThing(a: Stance, b: Stance): string | undefined {
  const disputed = [...common(a.wants, b.rejects), ...common(a.rejects, b.wants)];
  const [key = ''] = disputed;
  if (disputed.length <= agreedKeys(a, b).length) return undefined;
  return a.wants.get(key) ?? a.rejects.get(key);
}

export function wantSame(a: Stance, b: Stance): boolean {
  return agreedKeys(a, b).length > 0;
}

/** The things that both want, or both reject. */
export function agreedKeys(a: Stance, b: Stance): string[] {
  return [...common(a.wants, b.wants), ...common(a.rejects, b.rejects)];
}

function wishesIn(clause: string): Wish[] {
  const asksFrom = requestStart(clause);
  const isAsked = (match: RegExpExecArray): boolean => asksFrom < match.index + match[0].length;
  const matchesOf = (list: RegExp[]): RegExpExecArray[] =>
    list.flatMap((pattern) => [...clause.matchAll(pattern)]);
  const choices = matchesOf(CHOICES).map((match) => {
    const { wanted, rejected } = wishOf(match);
    if (isAsked(match)) return { wanted, rejected };
    // A plain word there only ends a description: "it leaves them visible instead of ...".
    return { wanted: rejected, rejected: wanted.filter(({ role }) => role !== 'word') };
  });
  const stated = [...matchesOf(REQUESTS).filter(isAsked), ...matchesOf(COMPLAINTS)];
  return [...choices, ...stated.map(wishOf)];
}

function directionsIn(words: string): Wish[] {
  return DIRECTIONS.map(({ term, ways: [forth, back] }) => ({
    wanted: forth?.test(words) ? [term] : [],
    rejected: back?.test(words) ? [term] : [],
  }));
}

/** What both sides of a choice say, such as the `log` of `log.info` and `log.warn`, is not at issue. */
function wishOf({ groups }: RegExpExecArray): Wish {
  const [wanted, rejected] = [termsOf(groups?.wanted ?? ''), termsOf(groups?.rejected ?? '')];
  return { wanted: thingOf(onlyIn(wanted, rejected)), rejected: thingOf(onlyIn(rejected, wanted)) };
}

/** A phrase that holds a name is about that name, and not about its parts. */
function thingOf(terms: Term[]): Term[] {
  const names = terms.filter(({ role }) => role === 'name');
  return names.length > 0 ? names : terms;
}

function keyed(terms: Term[], except: Term[]): Map<string, string> {
  return new Map(onlyIn(terms, except).map(({ key, spelling }) => [key, spelling]));
}

function common(a: Map<string, string>, b: Map<string, string>): string[] {
  return [...a.keys()].filter((key) => b.has(key));
}

function patterns(sources: string[]): RegExp[] {
  return sources.map((source) => new RegExp(String.raw`(?<![\w.\x60])${source}`, 'gi'));
}
