// The local judge's cross-validated accuracy, and the time that audits take.
// Usage: npx tsx bench/judge.ts DATA [accuracy] [repositories] [speed]   (build first for speed)
import { loadCases, repositoryOf, sharedFolder } from './judge/cases.js';
import { crossValidate, FOLDS, printResults } from './judge/cross-validate.js';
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
