// Scores the local judge as it stands on the repositories set aside, and writes the figures that
// reports quote, stamped with its version. To tune on what it prints spoils those repositories.
// Usage: npx tsx bench/judge-measure.ts DATA
import { join } from 'node:path';
import { createLocalJudge } from '../src/judges/local/local-judge.js';
import { agentFindingsIn } from '../src/model/audit.js';
import { codeVersions } from '../src/util/code-versions.js';
import { groupBy, unique } from '../src/util/collections.js';
import { classifiedPulls, labelledCases, loadCases, sharedFolder } from './judge/cases.js';
import { crossValidateMatches } from './judge/cross-validate.js';
import { corpusRemarks } from './judge/remarks.js';
import { isInView, type Origin, repositoryOf, rowsOf, writeSource } from './judge/rows.js';
import {
  audit,
  figuresOf,
  type Mark,
  outcomeMarks,
  scoreAreas,
  scoreRemarks,
} from './judge/score.js';

const shared = sharedFolder('judge-measure.ts');
const judge = createLocalJudge();
const isSetAside = (origin: Origin): boolean => !isInView(origin);

/** Replies to real bots, in whole audits. None of them is fitted on, whatever its repository. */
async function scoreRepliesToBots(): Promise<Mark[]> {
  const byPull = groupBy(rowsOf(join(shared, 'corpus', 'remarks'), 'outcomes'), ({ pr }) => pr);
  const marks: Mark[] = [];
  for (const pull of classifiedPulls(shared, ({ group }) => byPull.has(group))) {
    const audited = agentFindingsIn(await audit(judge, pull));
    for (const { source_id, outcome } of byPull.get(pull.pr)) {
      const stated = pull.agent_findings.find(({ thread_ids }) => thread_ids.includes(source_id));
      const given = audited.find(({ id }) => id === stated?.id)?.outcome ?? 'unknown';
      marks.push(...outcomeMarks('bot_outcome', pull.pr, outcome, given));
    }
  }
  return marks;
}

const remarks = corpusRemarks(shared, isSetAside);
const figures = figuresOf([
  ...(await scoreRemarks(judge, remarks)),
  ...(await scoreAreas(judge, labelledCases(shared, 'area').filter(isSetAside))),
  ...(await scoreRepliesToBots()),
  // No repository of the match cases is set aside.
  ...(await crossValidateMatches(loadCases(shared))),
]);
console.table(figures);

const { localJudge, topics } = codeVersions();
const repositories = unique(remarks.map(({ group }) => repositoryOf(group))).length;
writeSource('judges/local/measured.json', {
  versions: { localJudge, topics },
  repositories,
  figures,
});
