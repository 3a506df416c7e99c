// The local judge's accuracy, cross-validated on the repositories in view, and the time that audits take.
// Usage: npx tsx bench/judge.ts DATA [comments] [matches] [speed]   (build first for speed)
import { loadCases, sharedFolder } from './judge/cases.js';
import { crossValidateComments, crossValidateMatches } from './judge/cross-validate.js';
import { figuresOf } from './judge/score.js';
import { measureSpeed } from './judge/speed.js';

const shared = sharedFolder('judge.ts');
const asked = process.argv.slice(3);
const parts = asked.length > 0 ? asked : ['comments', 'matches', 'speed'];

const validations = { comments: crossValidateComments, matches: crossValidateMatches };
for (const [part, validate] of Object.entries(validations)) {
  if (parts.includes(part)) console.table(figuresOf(await validate(loadCases(shared))));
}
if (parts.includes('speed')) await measureSpeed(shared);
