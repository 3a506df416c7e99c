/** Named numbers: the features of a case, or the weights that a model gives them. */
export type Features = Readonly<Record<string, number>>;

export function weightedSum(features: Features, weights: Features): number {
  let total = 0;
  for (const [name, value] of Object.entries(features)) {
    if (Object.hasOwn(weights, name)) total += value * (weights[name] ?? 0);
  }
  return total;
}

/** The probability that a logistic model gives a case. */
export function probability(features: Features, weights: Features): number {
  return 1 / (1 + Math.exp(-weightedSum(features, weights)));
}
