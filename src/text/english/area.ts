import { AREAS, type Area } from '../../model/finding.js';
import { type Features, weightedSum } from '../../util/logistic.js';
import { ownWords } from '../markdown/prose.js';
import WEIGHTS from './area-weights.json' with { type: 'json' };
import { sentencesOf } from './grammar.js';
import { problemKindsOf } from './problem-kinds.js';
import { termsOf } from './terms.js';

export type AreaWeights = Readonly<Record<Area, Features>>;

/** What follows is mostly the remedy, and reading it gains no accuracy. */
const OPENING_LENGTH = 600;
const PROSE_FILE = /\.(?:md|mdx|rst|txt|adoc|mediawiki)$/i;

/** What a finding is about. */
export function areaOf(text: string, path: string | null, weights: AreaWeights = WEIGHTS): Area {
  const features = areaFeatures(text, path);
  const scores = AREAS.map((area) => weightedSum(features, weights[area]));
  return AREAS[scores.indexOf(Math.max(...scores))] ?? 'correctness';
}

export function areaFeatures(text: string, path: string | null): Features {
  const words = ownWords(text).slice(0, OPENING_LENGTH);
  const features: Record<string, number> = { _bias: 1 };
  const keys = new Set(termsOf(words).flatMap(({ key, role }) => (role === 'word' ? [key] : [])));
  for (const key of keys) features[key] = 1 / Math.sqrt(keys.size + 4);
  const count = (name: string, amount: number): void => {
    features[name] = Math.hypot(features[name] ?? 0, amount);
  };
  for (const { name, area, isBroad } of problemKindsOf(words)) {
    count(`_${name}`, 0.4);
    count(isBroad ? `_hint of ${area}` : `_signal of ${area}`, 1);
  }
  // A comment tends to open with its point.
  for (const { area } of problemKindsOf(sentencesOf(words)[0] ?? ''))
    count(`_opens on ${area}`, 0.7);
  if (PROSE_FILE.test(path ?? '')) features._prose = 1;
  return features;
}
