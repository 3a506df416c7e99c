import type { DiagnosticCategory } from '../../model/diagnostic-category.js';
import { anyOf } from './phrases.js';

/** What a comment leans on shows what the agent would have needed. In the pinned order. */
const SIGNS: [DiagnosticCategory, RegExp][] = [
  [
    'missing-context',
    anyOf(String.raw`(?:other|another|downstream|upstream|external|sibling) (?:\w+ )?(?:repo|service|team|project|package|system|consumer|client|module|pr\b),
      downstream, (?:callers?|consumers?|clients?|customers?) (?:\w+ ){0,3}(?:rel(?:y|ies)|depends?|expects?|still),
      (?:we|i) (?:\w+ )?(?:discussed|agreed|decided), (?:as|was) (?:discussed|agreed|decided), incident, outage, roadmap,
      (?:the|our) (?:spec|rfc|ticket|design doc|contract) (?:says|requires|states), in (?:prod|production|staging),? (?:we|the|this|it)\b,
      we already (?:have|use), already exists in (?:the|our|another), (?:the|an|our) existing (?:\w+ )?(?:helper|util|function|action), elsewhere in`),
  ],
  [
    'missing-test-coverage',
    anyOf(String.raw`(?:add(?:ing)?|write|needs?|missing|lacks?|no|without|include|more) (?:\S+ ){0,3}(?:tests?|coverage)\b,
      untested, (?:not|n't) (?:\w+ )?(?:tested|covered|exercised), test (?:coverage|case|vector), regression test,
      tests? (?:\w+ ){0,3}(?:missing|would have|should (?:cover|assert|check)|(?:n't|not) (?:cover|assert|check|exercise))`),
  ],
  [
    'missing-ci-gate',
    anyOf(String.raw`(?:es|golangci-?|py)?lint, prettier, gofmt, rustfmt, clippy, shellcheck, formatter, (?:code|the) formatting,
      type.?check, mypy, tsc\b, static analysis, ci (?:\w+ )?(?:should|check|gate|job|would), pre-commit,
      (?:won't|not|n't|fails? to) (?:compile|build), compil\w+ (?:error|warning), unused (?:import|variable),
      indent, trailing (?:whitespace|space|newline), typo, misspel, (?:broken|dead) link`),
  ],
  [
    'insufficient-repo-documentation',
    anyOf(String.raw`conventions?\b, we (?:always|never|usually|normally|generally|prefer|tend to|don't use), our (?:\w+ )?(?:style|pattern|practice|standard|policy|rule),
      in this (?:repo|project|codebase), (?:rest of|throughout|consistent with) (?:the|our) (?:code|repo|project|file), style guide,
      contributing, undocumented, (?:not|n't) (?:documented|written down)`),
  ],
];

/** A guess at why an agent would miss this. With no other sign, it had all it needed but the skill. */
export function categoryOf(words: string): DiagnosticCategory {
  const plain = words.toLowerCase();
  return SIGNS.find(([, sign]) => sign.test(plain))?.[0] ?? 'missing-skill-guidance';
}
