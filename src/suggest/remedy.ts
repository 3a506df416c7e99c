import { DIAGNOSTIC_CATEGORIES, type DiagnosticCategory } from '../model/diagnostic-category.js';
import type { PlacedGap } from '../taxonomy/place.js';
import type { Topic } from '../taxonomy/taxonomy.js';

/** What would close a gap. Only a `rule` belongs in a review bot's instructions. */
export type Remedy = 'rule' | 'check' | 'test' | 're-review';

const REMEDIES: Record<DiagnosticCategory, Remedy> = {
  'missing-context': 'rule',
  'missing-test-coverage': 'test',
  'missing-ci-gate': 'check',
  'missing-skill-guidance': 'rule',
  'insufficient-repo-documentation': 'rule',
};

export const RE_REVIEW_ADVICE =
  'The bot never saw this code. Run it on every push, and hold the merge until it has.';

export const TEST_ADVICE =
  'Add tests for the cases that people raised, and have CI require tests of changed lines.';

const CATEGORY_ADVICE: Partial<Record<DiagnosticCategory, string>> = {
  'missing-context':
    'The diff alone did not show these: read the callers, related files and linked issue first.',
  'insufficient-repo-documentation':
    "These rest on conventions that the repository's documents do not state; the cases below do.",
};

/** A rule cannot help with code that the bot never saw, but a CI check or a test still would. */
export function remedyFor(gap: Pick<PlacedGap, 'kind' | 'diagnostic_category'>): Remedy {
  const remedy = REMEDIES[gap.diagnostic_category];
  return gap.kind === 'not-seen' && remedy === 'rule' ? 're-review' : remedy;
}

/** The commonest category; of equals, the first in the pinned order. */
export function leadingCategory(gaps: PlacedGap[]): DiagnosticCategory {
  const count = (category: DiagnosticCategory): number =>
    gaps.filter(({ diagnostic_category }) => diagnostic_category === category).length;
  return DIAGNOSTIC_CATEGORIES.reduce((best, next) => (count(next) > count(best) ? next : best));
}

/** What to do about some gaps of one topic. Without a rule or check, its definition is used. */
export function adviceFor(remedy: Remedy, topic: Topic, gaps: PlacedGap[]): string {
  const problem = asSentence(topic.definition);
  if (remedy === 're-review') return RE_REVIEW_ADVICE;
  if (remedy === 'check') {
    return topic.check
      ? asSentence(topic.check)
      : `Add a required check that fails on this: ${problem}`;
  }
  if (remedy === 'test') return TEST_ADVICE;
  const underRated = gaps.filter(({ kind }) => kind === 'under-rated').length;
  return [
    topic.rule ? asSentence(topic.rule) : `Look for this and flag it: ${problem}`,
    CATEGORY_ADVICE[leadingCategory(gaps)],
    underRated * 2 >= gaps.length && 'Rate it higher: it was raised before, but as minor.',
  ]
    .filter(Boolean)
    .join(' ');
}

function asSentence(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[^.!?]$/, '$&.');
}
