// Fits the local judge's weights on the labelled cases that are not set aside, and writes them into src/, with the
// cross-validated figures that reports quote.
// Usage: npx tsx bench/judge-fit.ts DATA
import { writeFileSync } from 'node:fs';
import type { Estimate } from '../src/judges/eval/metrics.js';
import { loadCases, sharedFolder } from './judge/cases.js';
import { crossValidate, falseOnes, printResults } from './judge/cross-validate.js';
import { fitWeights } from './judge/fit.js';

function rounded({ value }: Estimate): number {
  return Number(value.toFixed(3));
}

function write(path: string, value: unknown): void {
  writeFileSync(new URL(`../${path}`, import.meta.url), `${JSON.stringify(value, null, 2)}\n`);
  console.log(`Wrote ${path}`);
}

const shared = sharedFolder('judge-fit.ts');
const cases = loadCases(shared);
const { finding, match, area } = fitWeights(cases);
write('src/text/english/finding-weights.json', finding);
write('src/text/english/area-weights.json', area);
write('src/judges/local/match-weights.json', match);

const results = await crossValidate(cases);
printResults(results);
const { remarks, restated, real, areas, unseenRemarks, unseenPairs } = results;
write('src/judges/local/measured.json', {
  finding: { cases: remarks.cases, balanced_accuracy: rounded(remarks.balanced_accuracy) },
  match: { cases: restated.cases, f1: rounded(restated.f1) },
  real: {
    matches: real.recall.of,
    found: real.recall.count,
    others: real.cases - real.recall.of,
    false: falseOnes(real),
  },
  unseen_finding: {
    cases: unseenRemarks.cases,
    balanced_accuracy: rounded(unseenRemarks.balanced_accuracy),
  },
  unseen_match: { cases: unseenPairs.cases, f1: rounded(unseenPairs.f1) },
  area: { cases: areas.cases, macro_f1: rounded(areas.macro_f1) },
});
