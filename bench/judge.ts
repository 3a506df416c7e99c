// The local judge against its targets: cross-validated accuracy, and the time that audits take.
// Usage: npx tsx bench/judge.ts DATA [accuracy] [repositories] [speed]   (build first for speed)
import type { Estimate, Metrics } from '../src/judges/eval/metrics.js';
import { printFigure } from './gather/measure.js';
import { loadCases, sharedFolder } from './judge/cases.js';
import { crossValidate, FOLDS, falseOnes, type Results } from './judge/cross-validate.js';
import { repositoryOf } from './judge/fit.js';
import { measureSpeed } from './judge/speed.js';

const shared = sharedFolder('judge.ts');
const asked = process.argv.slice(3);
const parts = asked.length > 0 ? asked : ['accuracy', 'speed'];

if (parts.includes('accuracy')) {
  console.log(`${FOLDS}-fold cross-validation by PR, with 95% intervals`);
  printResults(await crossValidate(loadCases(shared)));
}
if (parts.includes('repositories')) {
  console.log(`${FOLDS}-fold cross-validation by repository, with 95% intervals`);
  printResults(await crossValidate(loadCases(shared), repositoryOf));
}
if (parts.includes('speed')) await measureSpeed(shared);

function printResults(results: Results): void {
  const { restated, restatedAlone, real, remarks, areas, unseenPairs, unseenRemarks } = results;
  const f1 = (metrics: Metrics): string => `F1 ${shown(metrics.f1)}; ${tally(metrics)}`;
  const balance = (metrics: Metrics): string =>
    `balanced accuracy ${shown(metrics.balanced_accuracy)}; ${tally(metrics)}`;
  printFigure('match, all of a PR at once', f1(restated), '0.93', restated.f1.value >= 0.93);
  printFigure('match, one at a time', f1(restatedAlone), '0.93', restatedAlone.f1.value >= 0.93);
  printFigure(
    'Real PRs, whole audit',
    tally(real),
    '3 found, at most 3 false',
    real.recall.count >= 3 && falseOnes(real) <= 3,
  );
  printFigure('finding', balance(remarks), '0.93', remarks.balanced_accuracy.value >= 0.93);
  printFigure('area', `macro-F1 ${shown(areas.macro_f1)}`, '0.65', areas.macro_f1.value >= 0.65);
  console.log(`Unseen short pairs on one line: ${f1(unseenPairs)}`);
  console.log(`Unseen conversation comments: ${balance(unseenRemarks)}`);
}

function shown({ value, low, high }: Estimate): string {
  return `${value.toFixed(3)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

function tally(metrics: Metrics): string {
  const { cases, recall } = metrics;
  return `${recall.count} of ${recall.of} found, ${falseOnes(metrics)} of ${cases - recall.of} false`;
}
