import { sentencesOf } from './grammar.js';
import { anyWordOf, openingWith, regex } from './phrases.js';
import { onlyIn, type Term, termsOf } from './terms.js';

/** What one sentence wants more of, or less of. */
interface Wish {
  wantsMore: boolean;
  about: Term[];
}

/** "Missing" is said of every sort of fault, so it tells no more than a subject does. */
const SUBJECT = /(?<=^|[.!?] |\n)the \S+(?: \S+(?<![^s]s))?|\bmissing\b/gi;
const POLITELY = /(?:please |consider )?/;
const ASKS_MORE = openingWith([
  {
    pattern: regex`${POLITELY}(?:add|keep|increas|extract|cach)(?:e|ing)?`,
    matches: ['Keep the guard', 'Consider caching it'],
    rejects: ['It adds a guard'],
  },
]);
const ASKS_LESS = openingWith([
  {
    pattern: regex`${POLITELY}(?:remov|drop|reduc|inlin)e?|consider (?:remov|reduc)ing|don't \w+`,
    matches: ['Please drop the guard', "Don't cache it"],
    rejects: ['Removing the guard breaks it'],
  },
]);
const FINDS_TOO_LITTLE = anyWordOf([
  { pattern: /missing|too (?:short|low|small)/, matches: ['The limit is too low'] },
]);
const FINDS_TOO_MUCH = anyWordOf([
  { pattern: /redundant|unnecessary|too (?:long|high|large)/, matches: ['The copy is redundant'] },
]);
const CHOICE = /(?<!\S)(\S+) (?:instead of|rather than) (\S+)/;
/** "Call A instead of B" wants A, and "It calls A instead of B" wants B. */
const CHOOSES = anyWordOf([
  {
    pattern: /^(?:use|call|prefer)|please|consider|should/,
    matches: ['Use `warn` instead of `info`'],
    rejects: ['It uses `warn` instead of `info`'],
  },
]);

/**
 * A thing that one text wants and the other rejects, such as the "guard" of "Add a guard" and "Drop
 * the guard". Such texts have nearly all their words in common, and yet are not about one problem.
 */
export function disputedThing(one: string, other: string): string | undefined {
  const others = wishesOf(other);
  const meetings = wishesOf(one).flatMap((wish) =>
    others.flatMap(({ wantsMore, about }) => {
      const shared = wish.about.filter(({ key }) => about.some((term) => term.key === key));
      const isSameThing = shared.length > Math.max(wish.about.length, about.length) / 2;
      return isSameThing ? [{ agree: wantsMore === wish.wantsMore, thing: shared[0] }] : [];
    }),
  );
  return meetings.some(({ agree }) => agree) ? undefined : meetings[0]?.thing?.spelling;
}

/** What a text speaks of, as against what it says: the "retry loop" of "The retry loop never ends". */
export function subjectsOf(words: string): Term[] {
  return (words.match(SUBJECT) ?? []).flatMap(termsOf);
}

/** What sets the two sides of a choice apart: "warn" and "info" in "`log.warn` instead of `log.info`". */
export function choicesOf(words: string): Term[] {
  return sidesOf(words).flat();
}

function sidesOf(words: string): Term[][] {
  const [, first, second] = (/instead of|rather than/.test(words) && CHOICE.exec(words)) || [];
  if (!first || !second) return [];
  const [one, other] = [termsOf(first), termsOf(second)];
  return [onlyIn(one, other), onlyIn(other, one)];
}

function wishesOf(words: string): Wish[] {
  return sentencesOf(words).flatMap((sentence): Wish[] => {
    const [first, second] = sidesOf(sentence);
    if (first && second) {
      const wantsMore = CHOOSES.test(sentence);
      return [
        { wantsMore, about: first },
        { wantsMore: !wantsMore, about: second },
      ];
    }
    const cue = [ASKS_MORE, ASKS_LESS, FINDS_TOO_LITTLE, FINDS_TOO_MUCH].find((each) =>
      each.test(sentence),
    );
    if (!cue) return [];
    const wantsMore = cue === ASKS_MORE || cue === FINDS_TOO_LITTLE;
    return [{ wantsMore, about: termsOf(sentence.replace(cue, '')) }];
  });
}
