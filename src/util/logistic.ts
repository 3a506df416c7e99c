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
