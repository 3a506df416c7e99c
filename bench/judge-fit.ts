// Fits the local judge's weights on the repositories that are not set aside, and writes them into src/.
// Usage: npx tsx bench/judge-fit.ts DATA
import { loadCases, sharedFolder } from './judge/cases.js';
import { fitCommentWeights } from './judge/fit.js';
import { fitMatch } from './judge/fit-match.js';
import { writeSource } from './judge/rows.js';

const cases = loadCases(sharedFolder('judge-fit.ts'));
for (const [name, weights] of Object.entries(fitCommentWeights(cases))) {
  writeSource(`text/english/${name}-weights.json`, weights);
}
writeSource('judges/local/match-weights.json', fitMatch(cases));
console.log('Reports now say "unmeasured". Run bench/judge-measure.ts once the judge is final.');
