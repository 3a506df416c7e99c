import { AREAS, type Area } from '../../model/finding.js';
import { type Features, weightedSum } from '../../util/logistic.js';
import { onceForEach } from '../../util/remember.js';
import WEIGHTS from './area-weights.json' with { type: 'json' };
import { type ParsedComment, parseComment } from './clauses.js';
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
  const ofText = textScores(weights)(parseComment(text));
  if (!PROSE_FILE.test(path ?? '')) return ofText;
  return scoresBy((area) => ofText[area] + (weights[area]._prose ?? 0));
}

/** A finding's area and its seriousness both ask for these. */
const textScores = onceForEach((weights: AreaWeights) =>
  onceForEach((parsed: ParsedComment) => {
    const features = textFeatures(parsed);
    return scoresBy((area) => weightedSum(features, weights[area]));
  }),
);

function scoresBy(scoreOf: (area: Area) => number): Record<Area, number> {
  return Object.fromEntries(AREAS.map((area) => [area, scoreOf(area)])) as Record<Area, number>;
}

export function areaFeatures(text: string, path: string | null): Features {
  const features = textFeatures(parseComment(text));
  return PROSE_FILE.test(path ?? '') ? { ...features, _prose: 1 } : features;
}

function textFeatures({ words, terms, kinds }: ParsedComment): Features {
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
  return features;
}
