import { sentencesOf } from './grammar.js';
import { anyOf, anywhere, oneOf, type PhraseRow, regex } from './phrases.js';
import { requestStart } from './request-phrases.js';
import { onlyIn, type Term, termsOf } from './terms.js';

/** The things that a writer wants more of and less of: from the key of each to its spelling. */
export interface Wishes {
  wants: Map<string, string>;
  rejects: Map<string, string>;
}

interface Wish {
  wanted: Term[];
  rejected: Term[];
}

// A thing is up to four words or code spans, and ends where its phrase does.
const ENDS = oneOf(`and as at because but for from here if in instead is on or rather since so that
  to when which with`);
const WORD = regex`\x60[^\x60]{1,80}\x60|(?!${ENDS}\b)[\w$'"-]{1,60}(?:\.\w{1,60}){0,4}(?:\(\))?`;
const THING = regex`${WORD}(?: ${WORD}){0,3}`;
const WANTED = regex`(?<wanted>${THING})`;
const REJECTED = regex`(?<rejected>${THING})`;

const NOT = /(?:don't|do not|shouldn't|should not|let's not|never|no need to|avoid|stop)(?: to)? /;
const MORE = oneOf(`add(?:ing)? keep(?:ing)? includ(?:e|ing) us(?:e|ing) restor(?:e|ing)
  retain(?:ing)? enabl(?:e|ing) increas(?:e|ing) extract(?:ing)? cach(?:e|ing) prefer`);
const LESS = oneOf(`remov(?:e|ing) drop(?:ping)? delet(?:e|ing) disabl(?:e|ing) decreas(?:e|ing)
  reduc(?:e|ing) lower(?:ing)? inlin(?:e|ing) get.rid.of`);

/** Each says one thing as a request, and the reverse as a complaint: "it uses A instead of B". */
const CHOICES = eachOf([
  {
    pattern: regex`(?<wanted>${WORD}) (?:here |(?:should be |is )\w+ed )?(?:instead of|rather than) ${REJECTED}`,
    matches: ['Use `warn` instead of `info`'],
  },
  {
    pattern: regex`replac(?:e|es|ed|ing) ${REJECTED} with ${WANTED}`,
    matches: ['Replace the list with a set'],
  },
]);

/** These count only inside a request. */
const CHANGES = eachOf([
  {
    pattern: regex`(?:renam|chang|switch)(?:e|ing)? (?:from )?${REJECTED} to ${WANTED}`,
    matches: ['Rename `load` to `loadPage`'],
  },
  { pattern: regex`${NOT}${MORE} ${REJECTED}`, matches: ["Don't add a cache"] },
  { pattern: regex`${NOT}${LESS} ${WANTED}`, matches: ['Never remove the guard'] },
  { pattern: regex`(?<!${NOT})${MORE} ${WANTED}`, matches: ['Keep the guard'] },
  { pattern: regex`(?<!${NOT})${LESS} ${REJECTED}`, matches: ['Drop the cache'] },
  {
    pattern: regex`should (?:be|use) (?!\w+ed\b)${WANTED}(?:, not ${REJECTED})?`,
    matches: ['It should be `warn`, not `info`'],
  },
  {
    pattern: regex`(?:should(?:n't| not) be|(?:don't|do not) need) ${REJECTED}`,
    matches: ["It shouldn't be public", "We don't need the copy"],
  },
]);

/** A complaint is a wish too. */
const COMPLAINTS = eachOf([
  {
    pattern: regex`(?:missing|lacks|(?:has|have|is|are) no|(?<!n't |not |no )needs(?! to)) ${WANTED}`,
    matches: ['It has no timeout'],
  },
  {
    pattern: regex`${REJECTED} (?:is|are|seems|looks) (?:redundant|unnecessary|unused|superfluous|not needed)`,
    matches: ['The copy is redundant'],
  },
]);

/** Changes that undo each other, whatever words name the thing to be changed. */
const DIRECTIONS = [
  {
    name: 'size',
    forth: anyOf([
      {
        pattern: /too (?:short|low|small)|(?:increase|raise|bump) (?:it|this)\b/,
        matches: ['The limit is too low'],
      },
    ]),
    back: anyOf([
      {
        pattern: /too (?:long|high|large|big)|(?:decrease|reduce|lower|shorten) (?:it|this)\b/,
        matches: ['Please shorten it'],
      },
    ]),
  },
  {
    name: 'extraction',
    forth: anyOf([
      {
        pattern:
          /(?:extract|pull|mov|split)\w* (?:\S+ ){0,4}into (?:an?|its own) (?:\w+ )?(?:helper|function|method|variable|constant)/,
        matches: ['Move this into a helper'],
      },
    ]),
    back: anyOf([
      { pattern: /inlin(?:e|ing) (?:it|this|the)\b|be inlined/, matches: ['Just inline it'] },
    ]),
  },
];

export function wishesOf(words: string, edit: { added: Term[]; removed: Term[] } | null): Wishes {
  const clauses = sentencesOf(words).flatMap((sentence) => sentence.split(/; | [-–—] /));
  const wishes = [...clauses.flatMap(wishesIn), ...directionsIn(words)];
  if (edit) wishes.push({ wanted: edit.added, rejected: edit.removed });
  const wanted = wishes.flatMap((wish) => wish.wanted);
  const rejected = wishes.flatMap((wish) => wish.rejected);
  return { wants: keyed(wanted, rejected), rejects: keyed(rejected, wanted) };
}

/** A thing that one wants and the other rejects, unless they agree on as much. */
export function disputedThing(a: Wishes, b: Wishes): string | undefined {
  const disputed = [...common(a.wants, b.rejects), ...common(a.rejects, b.wants)];
  const [key = ''] = disputed;
  if (disputed.length <= agreedKeys(a, b).length) return undefined;
  return a.wants.get(key) ?? a.rejects.get(key);
}

export function wantSame(a: Wishes, b: Wishes): boolean {
  return agreedKeys(a, b).length > 0;
}

/** The things that both want, or both reject. */
export function agreedKeys(a: Wishes, b: Wishes): string[] {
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
  const stated = [...matchesOf(CHANGES).filter(isAsked), ...matchesOf(COMPLAINTS)];
  return [...choices, ...stated.map(wishOf)];
}

function directionsIn(words: string): Wish[] {
  return DIRECTIONS.map(({ name, forth, back }) => {
    const term: Term = { key: `@${name}`, spelling: name, role: 'word', share: 1 };
    return { wanted: forth.test(words) ? [term] : [], rejected: back.test(words) ? [term] : [] };
  });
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

/** Each row by itself, since each names its own groups, and never from inside a name. */
function eachOf(phrases: PhraseRow[]): RegExp[] {
  return phrases.map((phrase) => new RegExp(regex`(?<![\w.\x60])${anywhere([phrase])}`, 'gi'));
}
