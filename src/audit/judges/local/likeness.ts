import type { Point } from './point.js';

/** How much two points have in common, each figure from 0 to 1. */
export interface Likeness {
  /** The cosine of all their terms and kinds of problem. */
  overall: number;
  /** The same without the code that they are about: do they say the same of it? */
  claim: number;
  /** How much of the first point the second holds. */
  coverage: number;
}

export const P = { word: 1, name: 1, part: 0.4, subj: 0.4, broad: 0.4, kind: 1, cap: 2, cov: 1 };

export function likenessOf(a: Point, b: Point): Likeness {
  const isSubject = (key: string): boolean => a.subject.has(key) || b.subject.has(key);
  const [left, right] = [massesOf(a, isSubject), massesOf(b, isSubject)];
  const claimOf = (masses: Masses): Masses =>
    new Map([...masses].filter(([key]) => !isSubject(key)));
  const held = [...left].filter(([key]) => right.has(key));
  return {
    overall: cosine(left, right),
    claim: cosine(claimOf(left), claimOf(right)),
    coverage: total(new Map(held)) / (total(left) + P.cov),
  };
}
type Masses = Map<string, number>;

function massesOf({ terms, kinds }: Point, isSubject: (key: string) => boolean): Masses {
  const masses: Masses = new Map();
  for (const { key, role, share } of terms) {
    const mass = P[role] * share * (role === 'word' && isSubject(key) ? P.subj : 1);
    masses.set(key, Math.min(P.cap, (masses.get(key) ?? 0) + mass));
  }
  for (const { name, isBroad } of kinds) masses.set(`@${name}`, isBroad ? P.broad : P.kind);
  return masses;
}

function cosine(a: Masses, b: Masses): number {
  let shared = 0;
  for (const [key, mass] of a) shared += Math.sqrt(mass * (b.get(key) ?? 0));
  return shared === 0 ? 0 : shared / Math.sqrt(total(a) * total(b));
}

function total(masses: Masses): number {
  let sum = 0;
  for (const mass of masses.values()) sum += mass;
  return sum;
}
