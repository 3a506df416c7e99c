import { AREAS, type Area } from '../../model/finding.js';
import { type Features, weightedSum } from '../../util/logistic.js';
import WEIGHTS from './area-weights.json' with { type: 'json' };
import { parseComment } from './clauses.js';
import { sentencesOf } from './grammar.js';
import { problemKindsOf } from './problem-kinds.js';

export type AreaWeights = Readonly<Record<Area, Features>>;

/** What follows is mostly the remedy, and reading it gains no accuracy. */
const OPENING_TERMS = 60;
export const PROSE_FILE = /\.(?:md|mdx|rst|txt|adoc|mediawiki)$/i;

/** What a finding is about. */
export function areaOf(text: string, path: string | null, weights: AreaWeights = WEIGHTS): Area {
  const scores = areaScores(text, path, weights);
  return AREAS.reduce((best, area) => (scores[area] > scores[best] ? area : best));
}

export function areaScores(
  text: string,
  path: string | null,
  weights: AreaWeights = WEIGHTS,
): Record<Area, number> {
  const features = areaFeatures(text, path);
  const scores = AREAS.map((area) => [area, weightedSum(features, weights[area])]);
  return Object.fromEntries(scores);
}

export function areaFeatures(text: string, path: string | null): Features {
  const { words, terms, kinds } = parseComment(text);
  const features: Record<string, number> = { _bias: 1 };
  const opening = terms.slice(0, OPENING_TERMS);
  const keys = new Set(opening.flatMap(({ key, role }) => (role === 'word' ? [key] : [])));
  for (const key of keys) features[key] = 1 / Math.sqrt(keys.size + 4);
  const count = (name: string, amount: number): void => {
    features[name] = Math.hypot(features[name] ?? 0, amount);
  };
  for (const { name, area, isBroad } of kinds) {
    count(`_${name}`, 0.4);
    count(isBroad ? `_hint of ${area}` : `_signal of ${area}`, 1);
  }
  // A comment tends to open with its point.
  for (const { area } of problemKindsOf(sentencesOf(words)[0] ?? '', kinds))
    count(`_opens on ${area}`, 0.7);
  if (PROSE_FILE.test(path ?? '')) features._prose = 1;
  return features;
}
