import type { Area } from '../../model/finding.js';
import { anyOf, type PhraseRow } from './phrases.js';
import {
  BROAD_CORRECTNESS,
  BROAD_MAINTAINABILITY,
  BROAD_SECURITY,
  CORRECTNESS,
  MAINTAINABILITY,
  PERFORMANCE,
  SECURITY,
} from './problem-phrases.js';

/** A sort of problem, known by the many ways in which reviewers name it. */
export interface ProblemKind {
  /** Reads after "both speak of". */
  name: string;
  area: Area;
  /** A broad kind is mentioned in passing by comments on all sorts of problems. */
  isBroad: boolean;
  pattern: RegExp;
}

function kinds(area: Area, isBroad: boolean, phrases: Record<string, PhraseRow[]>): ProblemKind[] {
  return Object.entries(phrases).map(([name, list]) => ({
    name,
    area,
    isBroad,
    // Every text meets all of these, and they are quicker without the flag for letter case.
    pattern: new RegExp(anyOf(list).source),
  }));
}

export const PROBLEM_KINDS: readonly ProblemKind[] = [
  ...kinds('correctness', false, CORRECTNESS),
  ...kinds('correctness', true, BROAD_CORRECTNESS),
  ...kinds('security', false, SECURITY),
  ...kinds('security', true, BROAD_SECURITY),
  ...kinds('performance', false, PERFORMANCE),
  ...kinds('maintainability', false, MAINTAINABILITY),
  ...kinds('maintainability', true, BROAD_MAINTAINABILITY),
];

// A name such as `lockFile` says what the code is about, not what is wrong with it.
const NAME = /\b(?=\w{0,80}(?:[a-z][A-Z]|_))\w+(?<!Error|Exception)\b/g;

// "The translation comes from the server" names no fault, so maintainability is left out.
const FAULT = new RegExp(
  PROBLEM_KINDS.filter(({ area, isBroad }) => !isBroad && area !== 'maintainability')
    .map(({ pattern }) => pattern.source)
    .join('|'),
);

/** The kinds of problem that a writer's own words mention. */
export function problemKindsOf(words: string, among = PROBLEM_KINDS): ProblemKind[] {
  const plain = withoutNames(words);
  return among.filter(({ pattern }) => pattern.test(plain));
}

/** Outside praise, to mention a race or a leak is to report one. */
export function namesFault(clause: string): boolean {
  return FAULT.test(withoutNames(clause));
}

function withoutNames(words: string): string {
  return words.replaceAll('`', '').replace(NAME, 'x').toLowerCase();
}
