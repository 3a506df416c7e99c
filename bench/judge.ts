// The local judge against its targets: cross-validated accuracy, and the time of an audit. Build first.
// Usage: npx tsx bench/judge.ts ../shared [accuracy] [speed]
import type { Estimate, Metrics } from '../src/audit/eval/metrics.js';
import { loadCases, loadPulls, sharedFolder } from './judge/cases.js';
import { crossValidate, FOLDS } from './judge/cross-validate.js';
import { repositoryOf } from './judge/fit.js';

const shared = sharedFolder('judge.ts');
const cases = loadCases(shared, loadPulls(shared));
const f = ({ value, low, high }: Estimate) => `${value.toFixed(3)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
for (const g of [undefined]) for (const [n,m] of Object.entries(await crossValidate(cases,g))) console.log(n, f(m.f1 ?? m.macro_f1), f(m.balanced_accuracy), m.recall?.count, m.recall?.of, m.precision?.of - m.precision?.count);
