import type { Severity } from '../../model/finding.js';
import { type Features, probability } from '../../util/logistic.js';
import { type AreaWeights, areaScores, PROSE_FILE } from './area.js';
import { actFeatures, parseComment } from './clauses.js';
import { isInOtherScript } from './grammar.js';
import WEIGHTS from './serious-weights.json' with { type: 'json' };
import { errandIn, showsError } from './states-finding.js';
import { scoreWithWords, withWords } from './word-features.js';

/** A finding, a person's or a bot's, with the severity that its writer gave it. */
export interface GradedFinding {
  text: string;
  path: string | null;
  severity: Severity;
}

/** Few findings are serious, so this is below one half. It gave the best F1 in cross-validation. */
const SERIOUS_FROM = 0.37;
const GRADES: Record<Severity, number> = {
  critical: 2,
  high: 2,
  medium: 0,
  unknown: 0,
  low: -2,
  info: -2,
};

/**
 * Whether, if the writer is right and nothing changes, users or callers get a wrong result, a crash,
 * a security hole, lost data, a broken build or interface, or a marked slowdown.
 */
export function isSeriousFinding(
  finding: GradedFinding,
  weights: Features = WEIGHTS,
  areaWeights?: AreaWeights,
): boolean {
  const parsed = parseComment(finding.text);
  if (errandIn(parsed)) return false;
  // The model knows none of its words, so only its writer's own rating tells.
  if (isInOtherScript(parsed.words)) return GRADES[finding.severity] > 0;
  const rules = ruleFeatures(finding, areaWeights);
  return probability(scoreWithWords(parsed.wordFeatures, rules, weights)) >= SERIOUS_FROM;
}

export function seriousFeatures(finding: GradedFinding, areaWeights?: AreaWeights): Features {
  return withWords(parseComment(finding.text).wordFeatures, ruleFeatures(finding, areaWeights));
}

/** The features other than its words. */
function ruleFeatures(
  { text, path, severity }: GradedFinding,
  areaWeights?: AreaWeights,
): Features {
  const { clauses, tokens, kinds, code, suggestions } = parseComment(text);
  const scores = areaScores(text, path, areaWeights);
  const lead = (score: number): number => Math.tanh((score - scores.maintainability) / 3);
  const features: Record<string, number> = {
    ...actFeatures(clauses),
    bias: 1,
    grade: GRADES[severity],
    length: Math.log1p(tokens.length) / 2,
    hasCode: Number(code.length > 0),
    suggests: Number(suggestions.length > 0),
    onCode: Number(path !== null),
    onProse: Number(PROSE_FILE.test(path ?? '')),
    onTest: Number(/test|spec/i.test(path ?? '')),
    showsError: Number(showsError(text)),
    correctness: lead(scores.correctness),
    security: lead(scores.security),
    performance: lead(scores.performance),
  };
  for (const { name, area, isBroad } of kinds) {
    features[`names ${name}`] = 0.7;
    features[`${isBroad ? 'hint' : 'signal'} of ${area}`] = 1;
  }
  return features;
}
