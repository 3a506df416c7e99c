import type { DiagnosticCategory } from '../../model/diagnostic-category.js';
import { anyOf } from './phrases.js';

/** What a comment leans on shows what the agent would have needed. In the pinned order. */
const SIGNALS: [DiagnosticCategory, RegExp][] = [
  [
    'missing-context',
    anyOf([
      {
        pattern:
          /(?:other|another|downstream|upstream|external|sibling) (?:\w+ )?(?:repo|service|team|project|package|system|consumer|client|module|pr\b)/,
        matches: ['Another service reads this'],
      },
      { pattern: /downstream/, matches: ['It fails downstream'] },
      {
        pattern:
          /(?:callers?|consumers?|clients?|customers?) (?:\w+ ){0,3}(?:rel(?:y|ies)|depends?|expects?|still)/,
        matches: ['Callers rely on it'],
      },
      {
        pattern: /(?:we|i) (?:\w+ )?(?:discussed|agreed|decided)/,
        matches: ['We agreed to keep it'],
      },
      {
        pattern: /(?:as|was) (?:discussed|agreed|decided)|incident|outage|roadmap/,
        matches: ['As discussed'],
      },
      {
        pattern: /(?:the|our) (?:spec|rfc|ticket|design doc|contract) (?:says|requires|states)/,
        matches: ['The spec says otherwise'],
      },
      {
        pattern: /in (?:prod|production|staging),? (?:we|the|this|it)\b/,
        matches: ['In production we run two'],
      },
      {
        pattern: /we already (?:have|use)|already exists in (?:the|our|another)/,
        matches: ['We already have one'],
      },
      {
        pattern: /(?:the|an|our) existing (?:\w+ )?(?:helper|util|function|action)|elsewhere in/,
        matches: ['Use the existing helper', 'It is defined elsewhere in the app'],
      },
    ]),
  ],
  [
    'missing-test-coverage',
    anyOf([
      {
        pattern:
          /(?:add(?:ing)?|write|needs?|missing|lacks?|no|without|include|more) (?:\S+ ){0,3}(?:tests?|coverage)\b/,
        matches: ['Please add a test'],
      },
      {
        pattern: /untested|(?:not|n't) (?:\w+ )?(?:tested|covered|exercised)/,
        matches: ['This is not covered'],
      },
      {
        pattern: /test (?:coverage|case|vector)|regression test/,
        matches: ['A regression test would help'],
      },
      {
        pattern:
          /tests? (?:\w+ ){0,3}(?:missing|would have|should (?:cover|assert|check)|(?:\w+n't|not) (?:cover|assert|check|exercise))/,
        matches: ["The tests don't cover it"],
      },
    ]),
  ],
  [
    'missing-ci-gate',
    anyOf([
      {
        pattern: /(?:es|golangci-?|py)?lint|prettier|gofmt|rustfmt|clippy|shellcheck/,
        matches: ['The linter would say so'],
      },
      {
        pattern: /formatter|(?:code|the) formatting|type.?check|mypy|tsc\b|static analysis/,
        matches: ['The type check fails'],
      },
      {
        pattern: /ci (?:\w+ )?(?:should|check|gate|job|would)|pre-commit/,
        matches: ['CI should catch it'],
      },
      {
        pattern: /(?:won't|not|n't|fails? to) (?:compile|build)|compil\w+ (?:error|warning)/,
        matches: ["It won't compile"],
      },
      {
        pattern: /unused (?:import|variable)|indent|trailing (?:whitespace|space|newline)/,
        matches: ['Unused import'],
      },
      { pattern: /typo|misspel|(?:broken|dead) link/, matches: ['A broken link'] },
    ]),
  ],
  [
    'insufficient-repo-documentation',
    anyOf([
      {
        pattern:
          /conventions?\b|we (?:always|never|usually|normally|generally|prefer|tend to|don't use)/,
        matches: ['By convention', 'We never throw here'],
      },
      {
        pattern:
          /our (?:\w+ )?(?:style|pattern|practice|standard|policy|rule)|in this (?:repo|project|codebase)/,
        matches: ['Our usual style', 'In this codebase'],
      },
      {
        pattern: /(?:rest of|throughout|consistent with) (?:the|our) (?:code|repo|project|file)/,
        matches: ['Like the rest of the code'],
      },
      {
        pattern: /style guide|contributing|undocumented|(?:not|n't) (?:documented|written down)/,
        matches: ['See the style guide', "It isn't written down"],
      },
    ]),
  ],
];

/** A guess at why an agent would miss this. With no other signal, it had all it needed but the skill. */
export function categoryOf(words: string): DiagnosticCategory {
  return SIGNALS.find(([, signal]) => signal.test(words))?.[0] ?? 'missing-skill-guidance';
}
