import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { classifyPull } from '../../src/classify/classify-pull.js';
import { parseJsonLines } from '../../src/files/parse-json.js';
import { MEGABYTE, readText } from '../../src/files/read-text.js';
import { listPullFiles, readPullFile } from '../../src/gather/pull-files.js';
import { type Case, readCases } from '../../src/judges/eval/cases.js';
import type { ClassifiedPull } from '../../src/model/classified-pull.js';
import { groupBy } from '../../src/util/collections.js';
import { defaultConfig } from '../../src/workspace/config.js';

/** A case of `eval`. `group` is its PR, whose cases cross-validation never parts. */
export type Labelled<Task extends Case['task']> = Extract<Case, { task: Task }> & { group: string };

/** A real PR, and by the URL of each labelled finding whether an agent raised it too. */
export interface RealCase {
  group: string;
  pull: ClassifiedPull;
  expect: Map<string, boolean>;
}

export interface Cases {
  remarks: Labelled<'finding'>[];
  inventedRemarks: Labelled<'finding'>[];
  areas: Labelled<'area'>[];
  restated: Labelled<'match'>[];
  inventedPairs: Labelled<'match'>[];
  unseenRemarks: Labelled<'finding'>[];
  unseenPairs: Labelled<'match'>[];
  real: RealCase[];
}

const SETTINGS = {
  ...defaultConfig(),
  customAgents: [{ id: 'qwen-code', logins: ['qwen-code-ci-bot'] }],
};
/** Written after the rules, and never fitted on. To tune a rule to one of these spoils them. */
const UNSEEN = fileURLToPath(new URL('unseen', import.meta.url));
const INVENTED = fileURLToPath(new URL('invented', import.meta.url));

export function sharedFolder(script: string): string {
  const [shared] = process.argv.slice(2);
  if (shared) return shared;
  console.error(`Usage: npx tsx bench/${script} <folder that holds corpus/>`);
  process.exit(2);
}

export function loadCases(shared: string): Cases {
  const labelled = join(shared, 'corpus', 'labelled');
  const casesOf = <Task extends Case['task']>(task: Task) =>
    (readCases(join(labelled, `${task}.jsonl`)) as Labelled<Task>[]).filter(isInView);
  const compared = groupBy(
    rowsOf(labelled, 'finding').filter((row) => row.matches !== null && isInView(row)),
    ({ group }) => group,
  );
  return {
    remarks: casesOf('finding'),
    inventedRemarks: rowsOf(INVENTED, 'remarks').map(inventedRemark),
    areas: casesOf('area'),
    restated: casesOf('match'),
    inventedPairs: rowsOf(INVENTED, 'pairs').flatMap(inventedPair),
    unseenRemarks: rowsOf(UNSEEN, 'remarks').map(inventedRemark),
    unseenPairs: rowsOf(UNSEEN, 'pairs').flatMap(inventedPair),
    real: listPullFiles(join(shared, 'corpus', 'prs'))
      .map((path) => classifyPull(readPullFile(path), SETTINGS))
      .filter(({ pr }) => compared.has(pr))
      .map((pull) => realCase(pull, compared.get(pull.pr))),
  };
}

export function repositoryOf(group: string): string {
  return group.replace(/^https:\/\/github\.com\/|(?:\/pull\/|#)\d+$/g, '');
}

/** A fifth of the repositories are set aside, by their names alone. Nothing is fitted on them. */
function isInView({ group }: { group: string }): boolean {
  const hash = createHash('sha256').update(repositoryOf(group).toLowerCase()).digest('hex');
  return Number.parseInt(hash.slice(0, 8), 16) % 5 !== 0;
}

function rowsOf(folder: string, name: string) {
  const path = join(folder, `${name}.jsonl`);
  return parseJsonLines(readText(path, 100 * MEGABYTE), path).map(({ value }) => value);
}

function realCase(pull: ClassifiedPull, rows): RealCase {
  const urls = new Map(pull.items.map(({ source_id, url }) => [source_id, url]));
  const labels = rows.map(({ source_id, matches }) => [urls.get(source_id), matches.length > 0]);
  return { group: pull.pr, pull, expect: new Map(labels) };
}

function inventedRemark(row): Labelled<'finding'> {
  return { ...row, task: 'finding', id: row.text, group: row.text, before: [] };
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
