import { type Features, weightedSum } from '../../src/util/logistic.js';

export interface Example {
  features: Features;
  /** The index of its class. */
  label: number;
  weight: number;
}

const STEPS = 400;
const STEP_SIZE = 0.25;

/** Multinomial logistic regression with a ridge penalty, by Adam. One set of weights a class. */
export function fitClasses(examples: Example[], classes: number, penalty: number): Features[] {
  const names = [...new Set(examples.flatMap(({ features }) => Object.keys(features)))].sort();
  const columns = new Map(names.map((name, index) => [name, index * classes]));
  const rows = examples.map(({ features, label, weight }) => ({
    label,
    weight,
    columns: Object.keys(features).map((name) => columns.get(name) ?? 0),
    values: Object.values(features),
  }));
  const weights = new Float64Array(names.length * classes);
  const [mean, square] = [weights.slice(), weights.slice()];
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight) => penalty * weight);
    for (const row of rows) addGradient(row, weights, classes, gradient);
    gradient.forEach((slope, index) => {
      mean[index] = 0.9 * mean[index] + 0.1 * slope;
      square[index] = 0.99 * square[index] + 0.01 * slope ** 2;
      const size = Math.sqrt(square[index] / (1 - 0.99 ** step)) + 1e-8;
      weights[index] -= (STEP_SIZE * (1 - step / STEPS) * mean[index]) / size;
    });
  }
  return Array.from({ length: classes }, (_, label) =>
    Object.fromEntries(names.map((name, index) => [name, weights[index * classes + label]])),
  );
}

/** The weights of a yes-or-no model, where label 1 is yes. */
export function fitOdds(examples: Example[], penalty: number): Features {
  const [no, yes] = fitClasses(examples, 2, 2 * penalty);
  return Object.fromEntries(Object.keys(yes).map((name) => [name, yes[name] - no[name]]));
}

/** Of the candidates for one case, the one that the weights favour. */
export function likeliest(candidates: Features[], weights: Features): Features {
  return candidates.reduce((best, each) =>
    weightedSum(each, weights) > weightedSum(best, weights) ? each : best,
  );
}

interface Row {
  label: number;
  weight: number;
  columns: number[];
  values: number[];
}

function addGradient(row: Row, weights: Float64Array, classes: number, gradient: Float64Array) {
  const odds: number[] = [];
  let total = 0;
  for (let label = 0; label < classes; label++) {
    let score = 0;
    for (let at = 0; at < row.values.length; at++) {
      score += row.values[at] * weights[row.columns[at] + label];
    }
    odds.push(Math.exp(score));
    total += odds[label];
  }
  for (let label = 0; label < classes; label++) {
    const error = row.weight * (odds[label] / total - Number(label === row.label));
    for (let at = 0; at < row.values.length; at++) {
      gradient[row.columns[at] + label] += error * row.values[at];
    }
  }
}
