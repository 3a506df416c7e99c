import type { DiagnosticCategory } from '../../model/diagnostic-category.js';
import { anyOf } from './phrases.js';

/** What a comment leans on shows what the agent would have needed. In the pinned order. */
const SIGNALS: [DiagnosticCategory, RegExp][] = [
  [
    'missing-context',
    anyOf([
      {
        pattern: /(?:an)?other (?:\w+ )?(?:repo|service|team|project)|downstream/,
        matches: ['Another service reads this'],
      },
      {
        pattern: /(?:caller|client)s? (?:\w+ ){0,3}(?:rel[yi]|depend|expect)/,
        matches: ['Callers rely on it'],
      },
      {
        pattern:
          /(?:we|as) (?:discussed|agreed)|we already have|the existing (?:\w+ )?(?:helper|util)/,
        matches: ['As discussed', 'Use the existing helper'],
      },
    ]),
  ],
  [
    'missing-test-coverage',
    anyOf([
      {
        pattern: /(?:add|write|need|missing|no\b)\w* (?:\S+ ){0,3}tests?\b/,
        matches: ['Please add a test'],
      },
      {
        pattern: /untested|(?:not|n't) (?:\w+ )?(?:tested|covered)|test (?:coverage|case)/,
        matches: ['This is not covered'],
      },
    ]),
  ],
  [
    'missing-ci-gate',
    anyOf([
      {
        pattern: /\w{0,2}lint|formatter|type.?check|ci should|(?:not|n't) compile/,
        matches: ['The linter would say so', "It won't compile"],
      },
      { pattern: /unused import|indent|trailing (?:white)?space|typo/, matches: ['Unused import'] },
    ]),
  ],
  [
    'insufficient-repo-documentation',
    anyOf([
      {
        pattern:
          /convention|we (?:always|never|usually|prefer)|style guide|in this (?:repo|project|codebase)/,
        matches: ['By convention', 'We never throw here'],
      },
    ]),
  ],
];

/** `missing-skill-guidance` is what is left with no signal, so reports show it as not diagnosed. */
export function categoryOf(words: string): DiagnosticCategory {
  return SIGNALS.find(([, signal]) => signal.test(words))?.[0] ?? 'missing-skill-guidance';
}
