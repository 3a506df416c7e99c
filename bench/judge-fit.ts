// Fits the local judge's weights on all the labelled cases and writes them into src/.
// Usage: npx tsx bench/judge-fit.ts ../shared
import { writeFileSync } from 'node:fs';
import type { Features } from '../src/util/logistic.js';
import { loadCases, loadPulls, sharedFolder } from './judge/cases.js';
import { fitWeights } from './judge/fit.js';

/** Smaller weights of words change hardly an answer, and there are thousands of them. */
const SMALLEST_WORD_WEIGHT = 0.3;

function rounded(weights: Features, smallest = 0): Features {
  const kept = Object.entries(weights).filter(
    ([name, weight]) => name.startsWith('_') || Math.abs(weight) >= smallest,
  );
  return Object.fromEntries(kept.map(([name, weight]) => [name, Number(weight.toFixed(2))]));
}

function write(path: string, value: unknown): void {
  writeFileSync(new URL(`../${path}`, import.meta.url), `${JSON.stringify(value, null, 2)}\n`);
  console.log(`Wrote ${path}`);
}

const shared = sharedFolder('judge-fit.ts');
const { finding, match, area } = fitWeights(loadCases(shared, loadPulls(shared)));
write('src/classify/prose/finding-weights.json', rounded(finding));
write('src/audit/judges/local/match-weights.json', rounded(match));
write(
  'src/classify/prose/area-weights.json',
  Object.fromEntries(
    Object.entries(area).map(([name, weights]) => [name, rounded(weights, SMALLEST_WORD_WEIGHT)]),
  ),
);
