/** Why an agent missed something. A gap takes the first that fits. These strings are pinned. */
export const DIAGNOSTIC_CATEGORIES = [
  'missing-context',
  'missing-test-coverage',
  'missing-ci-gate',
  'missing-skill-guidance',
  'insufficient-repo-documentation',
] as const;

export type DiagnosticCategory = (typeof DIAGNOSTIC_CATEGORIES)[number];
