import { groupBy, sum } from '../util/collections.js';
import type { PlacedComment } from './citations.js';
import { type KeyTerm, termsOf, wordsOfComment } from './comment-words.js';
import { countPulls } from './place.js';

/** Comments on different PRs that say much the same, with a pair of words that they all use. */
export interface RepeatedComment {
  term: KeyTerm;
  comments: PlacedComment[];
  /** The sum of each comment's similarity to the one most like it. */
  weight: number;
}

interface TermVector {
  comment: PlacedComment;
  /** By a term's key, its TF-IDF weight. The vector has a length of 1. */
  weights: Map<string, number>;
}

const LEAST_SIMILARITY = 0.25;
/** Two short comments that share only a turn of speech, such as "sounds weird", are not alike. */
const LEAST_SHARED_WORDS = 3;
/** Comparing takes the square of this, so a common pair of words offers only its first uses. */
const MOST_COMPARED = 40;

/**
 * One shared pair of words is mostly chance in real comments, so each must also be like a comment on
 * another PR as a whole. The closest groups come first, and no comment is in two.
 */
export function repeatedComments(comments: PlacedComment[], leastPulls: number): RepeatedComment[] {
  const terms = comments.map(({ text }) => termsOf(wordsOfComment({ text, path: null }).clauses));
  const uses = groupBy(
    terms.flatMap((own, at) => own.map((term) => ({ term, at }))),
    ({ term }) => term.key,
  );
  const rarity = (key: string): number =>
    Math.log(1 + comments.length / (uses.get(key)?.length ?? 1));
  const vectors = comments.map((comment, at) => vectorOf(comment, terms[at] ?? [], rarity));
  const groups = [...uses.values()].flatMap((used) => {
    const term = used[0]?.term;
    if (term?.length !== 2 || used.length < leastPulls) return [];
    return closeGroup(
      term,
      used.slice(0, MOST_COMPARED).flatMap(({ at }) => vectors[at] ?? []),
    );
  });
  const taken = new Set<PlacedComment>();
  return groups
    .sort((a, b) => b.weight - a.weight || rarity(b.term.key) - rarity(a.term.key))
    .flatMap((group) => {
      const free = group.comments.filter((comment) => !taken.has(comment));
      if (countPulls(free) < Math.max(leastPulls, 2)) return [];
      for (const comment of free) taken.add(comment);
      return { ...group, comments: free };
    });
}

function vectorOf(
  comment: PlacedComment,
  terms: KeyTerm[],
  rarity: (key: string) => number,
): TermVector {
  const length = Math.hypot(...terms.map(({ key }) => rarity(key)));
  return { comment, weights: new Map(terms.map(({ key }) => [key, rarity(key) / length])) };
}

function closeGroup(term: KeyTerm, vectors: TermVector[]): RepeatedComment {
  const members = vectors
    .map((one) => {
      const others = vectors.filter(({ comment }) => comment.pr !== one.comment.pr);
      return { ...one, closest: Math.max(0, ...others.map((other) => similarity(one, other))) };
    })
    .filter(({ closest }) => closest >= LEAST_SIMILARITY);
  return {
    term,
    comments: members.map(({ comment }) => comment),
    weight: sum(members.map(({ closest }) => closest)),
  };
}

/** The cosine of two comments, or 0 if they share too few words. */
function similarity(a: TermVector, b: TermVector): number {
  const shared = [...a.weights].filter(([key]) => b.weights.has(key));
  if (shared.filter(([key]) => !key.includes(' ')).length < LEAST_SHARED_WORDS) return 0;
  return sum(shared.map(([key, weight]) => weight * (b.weights.get(key) ?? 0)));
}
