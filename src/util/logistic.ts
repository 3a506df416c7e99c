/** Named numbers: the features of a case, or the weights that a model gives them. */
export type Features = Readonly<Record<string, number>>;

export function weightedSum(features: Features, weights: Features): number {
  let total = 0;
  for (const name in features) {
    if (Object.hasOwn(weights, name)) total += (features[name] ?? 0) * (weights[name] ?? 0);
  }
  return total;
}

/** The probability that a logistic model gives a case, from the weighted sum of its features. */
export function probability(total: number): number {
  return 1 / (1 + Math.exp(-total));
}

/** The probability of each class, under a model with a set of weights for each. */
export function chancesOf<Class extends string>(
  features: Features,
  weights: Readonly<Record<Class, Features>>,
): Record<Class, number> {
  const odds = Object.entries<Features>(weights).map(
    ([name, ofClass]) => [name, Math.exp(weightedSum(features, ofClass))] as const,
  );
  const total = odds.reduce((sum, [, each]) => sum + each, 0);
  return Object.fromEntries(odds.map(([name, each]) => [name, each / total])) as Record<
    Class,
    number
  >;
}
