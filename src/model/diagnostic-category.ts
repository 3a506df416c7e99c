import { z } from 'zod';
import { foldName, suggestName } from '../util/closest-name.js';

/** Why an agent missed something. A gap takes the first that fits. These strings are pinned. */
export const DIAGNOSTIC_CATEGORIES = [
  'missing-context',
  'missing-test-coverage',
  'missing-ci-gate',
  'missing-skill-guidance',
  'insufficient-repo-documentation',
] as const;

export type DiagnosticCategory = (typeof DIAGNOSTIC_CATEGORIES)[number];

/** Spellings that models and people drift to. */
const DRIFT: Record<DiagnosticCategory, string[]> = {
  'missing-context': ['context', 'insufficient-context'],
  'missing-test-coverage': ['missing-test', 'missing-tests', 'test-coverage'],
  'missing-ci-gate': ['missing-ci', 'missing-ci-check', 'ci-gate'],
  'missing-skill-guidance': [
    'missing-skill',
    'missing-guidance',
    'missing-prompt-guidance',
    'missing-skill-or-prompt-guidance',
    'skill-guidance',
  ],
  'insufficient-repo-documentation': [
    'missing-docs',
    'missing-documentation',
    'missing-repo-documentation',
    'insufficient-docs',
    'insufficient-documentation',
    'insufficient-repo-docs',
  ],
};

const BY_SPELLING = new Map(
  DIAGNOSTIC_CATEGORIES.flatMap((category) =>
    [category, ...DRIFT[category]].map((spelling) => [foldName(spelling), category] as const),
  ),
);

/** A category as it is read from outside: drift is mapped, and anything else is refused. */
export const diagnosticCategory = z.preprocess(
  (value) => (typeof value === 'string' ? (BY_SPELLING.get(foldName(value)) ?? value) : value),
  z.enum(DIAGNOSTIC_CATEGORIES, {
    error: ({ input }) =>
      typeof input === 'string'
        ? `"${input}" is not a diagnostic category. ${suggestName(input, DIAGNOSTIC_CATEGORIES)}`
        : undefined,
  }),
);
