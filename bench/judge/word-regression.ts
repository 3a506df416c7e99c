import type { Features } from '../../src/util/logistic.js';
import type { Example } from './regression.js';
import { type Origin, repositoryOf } from './rows.js';

export type GroupedExample = Example & Origin & { isInvented?: boolean };
/** By the name of a word feature, how much it counts. A word that is absent is left out. */
type WordScales = Map<string, number>;

export interface WordSettings {
  /** A word gets a weight only if this many repositories use it, which keeps out their jargon. */
  leastRepositories: number;
  /** How much the words count, beside the other features. */
  scale: number;
}

/** Smaller weights change hardly an answer, and there are thousands of them. */
const SMALLEST_WEIGHT = 0.03;

/**
 * Runs a fit on examples whose words are scaled up by how far they lean to one label, so that the
 * penalty spares telling words. The weights that come back are for unscaled features.
 */
export function fitWithWords(
  examples: GroupedExample[],
  settings: WordSettings,
  fit: (examples: Example[]) => Features[],
): Features[] {
  const scales = wordScales(examples, settings);
  const fitted = fit(
    examples.map((each) => ({ ...each, features: scaled(each.features, scales) })),
  );
  return fitted.map((weights) => rounded(scaled(weights, scales), SMALLEST_WEIGHT));
}

/** The features that enough repositories use, or that an invented example has, which holds no jargon. */
export function generalFeatures(
  examples: GroupedExample[],
  leastRepositories: number,
): Set<string> {
  const general = new Set<string>();
  const users = new Map<string, Set<string>>();
  for (const { group, features, isInvented } of examples) {
    const repository = repositoryOf(group);
    for (const name of Object.keys(features)) {
      const repositories = (users.get(name) ?? new Set()).add(repository);
      users.set(name, repositories);
      if (isInvented || repositories.size >= leastRepositories) general.add(name);
    }
  }
  return general;
}

/** To two decimals, and without small weights. Names that begin with `_` always stay. */
export function rounded(weights: Features, smallest: number): Features {
  const kept = Object.entries(weights).filter(
    ([name, weight]) => name.startsWith('_') || Math.abs(weight) >= smallest,
  );
  return Object.fromEntries(kept.map(([name, weight]) => [name, Number(weight.toFixed(2))]));
}

function wordScales(examples: GroupedExample[], settings: WordSettings): WordScales {
  const words = [...generalFeatures(examples, settings.leastRepositories)].filter(isWord);
  const byLabel = [...new Set(examples.map(({ label }) => label))].map((label) =>
    frequencies(
      examples.filter((each) => each.label === label),
      words,
    ),
  );
  return new Map(
    words.map((name) => {
      const shares = byLabel.map((ofLabel) => ofLabel.get(name));
      const lean = Math.log(Math.max(...shares) / Math.min(...shares));
      return [name, (settings.scale * (1 + lean)) / 2];
    }),
  );
}

/** Each word's share of all uses of the words, with one use added so that none is zero. */
function frequencies(examples: Example[], words: string[]): Map<string, number> {
  const counts = new Map(words.map((name) => [name, 1]));
  const uses = examples
    .flatMap(({ features }) => Object.keys(features))
    .filter((name) => counts.has(name));
  for (const name of uses) counts.set(name, counts.get(name) + 1);
  return new Map([...counts].map(([name, count]) => [name, count / (uses.length + words.length)]));
}

function isWord(name: string): boolean {
  return name.startsWith(':');
}

function scaled(features: Features, scales: WordScales): Features {
  const kept = Object.entries(features).filter(
    ([name, value]) => value !== 0 && (!isWord(name) || scales.has(name)),
  );
  return Object.fromEntries(kept.map(([name, value]) => [name, value * (scales.get(name) ?? 1)]));
}
