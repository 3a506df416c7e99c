import { join } from 'node:path';
import { classifyPull } from '../../src/classify/classify-pull.js';
import { listPullFiles, readPullFile } from '../../src/gather/pull-files.js';
import { type Case, readCases } from '../../src/judges/eval/cases.js';
import type { ClassifiedPull } from '../../src/model/classified-pull.js';
import { groupBy } from '../../src/util/collections.js';
import { defaultConfig } from '../../src/workspace/config.js';
import {
  type BotFinding,
  corpusRemarks,
  inventedRemarks,
  labelledInPulls,
  type Remark,
} from './remarks.js';
import { INVENTED, isInView, type Origin, rowsOf, UNSEEN } from './rows.js';

/** A case of `eval`. `group` is its PR, whose cases cross-validation never parts. */
export type Labelled<Task extends Case['task']> = Extract<Case, { task: Task }> & { group: string };

/** A real PR, and by the URL of each labelled finding whether an agent raised it too. */
export interface RealCase {
  group: string;
  pull: ClassifiedPull;
  expect: Map<string, boolean>;
}

export interface Cases {
  remarks: Remark[];
  /** These and the bots' findings are fitted on, and never scored. */
  moreRemarks: Remark[];
  botFindings: BotFinding[];
  areas: Labelled<'area'>[];
  restated: Labelled<'match'>[];
  inventedPairs: Labelled<'match'>[];
  unseenPairs: Labelled<'match'>[];
  real: RealCase[];
}

const SETTINGS = {
  ...defaultConfig(),
  customAgents: [{ id: 'qwen-code', logins: ['qwen-code-ci-bot'] }],
};

export function sharedFolder(script: string): string {
  const [shared] = process.argv.slice(2);
  if (shared) return shared;
  console.error(`Usage: npx tsx bench/${script} <folder that holds corpus/>`);
  process.exit(2);
}

/** The cases of the repositories in view, and the invented ones. */
export function loadCases(shared: string): Cases {
  const pulls = classifiedPulls(shared, isInView);
  const { remarks, bots } = labelledInPulls(pulls);
  const compared = groupBy(
    rowsOf(join(shared, 'corpus', 'labelled'), 'finding').filter(({ matches }) => matches !== null),
    ({ group }) => group,
  );
  const inView = corpusRemarks(shared, isInView);
  return {
    remarks: inView.filter(({ finding }) => finding !== undefined),
    moreRemarks: [
      ...inView.filter(({ finding }) => finding === undefined),
      ...remarks,
      ...inventedRemarks(),
    ],
    botFindings: bots,
    areas: labelledCases(shared, 'area').filter(isInView),
    restated: labelledCases(shared, 'match').filter(isInView),
    inventedPairs: rowsOf(INVENTED, 'pairs').flatMap(inventedPair),
    unseenPairs: rowsOf(UNSEEN, 'pairs').flatMap(inventedPair),
    real: pulls
      .filter(({ pr }) => compared.has(pr))
      .map((pull) => realCase(pull, compared.get(pull.pr))),
  };
}

export function labelledCases<Task extends Case['task']>(
  shared: string,
  task: Task,
): Labelled<Task>[] {
  return readCases(join(shared, 'corpus', 'labelled', `${task}.jsonl`)) as Labelled<Task>[];
}

export function classifiedPulls(
  shared: string,
  keeps: (origin: Origin) => boolean,
): ClassifiedPull[] {
  return listPullFiles(join(shared, 'corpus', 'prs'))
    .map((path) => classifyPull(readPullFile(path), SETTINGS))
    .filter(({ pr }) => keeps({ group: pr }));
}

function realCase(pull: ClassifiedPull, rows): RealCase {
  const urls = new Map(pull.items.map(({ source_id, url }) => [source_id, url]));
  const labels = rows.map(({ source_id, matches }) => [urls.get(source_id), matches.length > 0]);
  return { group: pull.pr, pull, expect: new Map(labels) };
}

/** Two comments on an agent's lines: one with its problem, one with another or the opposite. */
function inventedPair({ path, agent, same, other }): Labelled<'match'>[] {
  const place = { path, line: 20 };
  return [same, other].map((human) => ({
    task: 'match',
    id: human,
    group: path,
    channel: 'review_comment',
    ...place,
    before: [],
    human,
    candidates: [{ text: agent, ...place }],
    expect: human === same,
  }));
}
