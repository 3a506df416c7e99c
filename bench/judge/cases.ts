import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Evidence, HumanComment } from '../../src/audit/judge.js';
import type { ClassifiedPull } from '../../src/classify/classified-pull.js';
import { classifyPull } from '../../src/classify/classify-pull.js';
import type { Area } from '../../src/classify/finding.js';
import { cleanText } from '../../src/classify/markup/clean-text.js';
import { parseJsonLines } from '../../src/files/parse-json.js';
import { MEGABYTE, readText } from '../../src/files/read-text.js';
import { listPullFiles, readPullFile } from '../../src/gather/pull-files.js';
import { groupBy } from '../../src/util/collections.js';
import { defaultConfig } from '../../src/workspace/config.js';
import type { Channel } from '../../src/workspace/pull-ref.js';

/** `group` is the PR. Cross-validation never parts the cases of one group. */
interface Case<Expected> {
  group: string;
  expect: Expected;
}
export type RemarkCase = Case<boolean> & { text: string; channel: Channel };
export type AreaCase = Case<Area> & { text: string; path: string | null };

/** One PR's evidence, and for each of its comments whether an agent raised the same problem. */
export interface MatchCase extends Case<Map<string, boolean>> {
  evidence: Evidence;
}

/** The same of a real PR, by the URL of each labelled comment. */
export interface RealCase extends Case<Map<string, boolean>> {
  pull: ClassifiedPull;
}

export interface Cases {
  remarks: RemarkCase[];
  inventedRemarks: RemarkCase[];
  areas: AreaCase[];
  restated: MatchCase[];
  real: RealCase[];
  inventedPairs: MatchCase[];
}

export const SETTINGS = {
  ...defaultConfig(),
  customAgents: [{ id: 'qwen-code', logins: ['qwen-code-ci-bot'] }],
};
const NO_PLACE = { path: null, line: null, start_line: null, diff_hunk: null };
const INVENTED = fileURLToPath(new URL('invented', import.meta.url));

export function sharedFolder(script: string): string {
  const [shared] = process.argv.slice(2);
  if (shared) return shared;
  console.error(`Usage: npx tsx bench/${script} <folder that holds corpus/>`);
  process.exit(2);
}

export function loadPulls(shared: string): ClassifiedPull[] {
  const files = listPullFiles(join(shared, 'corpus', 'prs'));
  return files.map((path) => classifyPull(readPullFile(path), SETTINGS));
}

export function loadCases(shared: string, pulls: ClassifiedPull[]): Cases {
  const labelled = join(shared, 'corpus', 'labelled');
  const remarks = rowsOf(labelled, 'finding').map(cleaned);
  const compared = groupBy(
    remarks.filter(({ matches }) => matches !== null),
    ({ group }) => group,
  );
  const restated = groupBy(rowsOf(labelled, 'match'), (row) =>
    JSON.stringify([row.group, row.candidates]),
  );
  return {
    remarks,
    inventedRemarks: rowsOf(INVENTED, 'remarks').map((row) => ({ ...row, group: row.text })),
    areas: rowsOf(labelled, 'area').map(cleaned),
    restated: [...restated.values()].map(restatedCase),
    real: pulls
      .filter(({ pr }) => compared.has(pr))
      .map((pull) => realCase(pull, compared.get(pull.pr))),
    inventedPairs: rowsOf(INVENTED, 'pairs').flatMap(inventedCases),
  };
}

/** The case cut into one for each comment, so that no comment has the others in view. */
export function oneAtATime({ group, evidence, expect }: MatchCase): MatchCase[] {
  return evidence.comments.map((comment) => ({
    group,
    evidence: { ...evidence, comments: [comment] },
    expect: new Map([...expect].filter(([id]) => id === comment.id)),
  }));
}

export function remarkEvidence(remark: {
  text: string;
  channel?: Channel;
  path?: string | null;
}): Evidence {
  const { text, channel = 'review_comment', path = null } = remark;
  return evidenceWith([{ ...commentOf('comment', text, { ...NO_PLACE, path }), channel }], []);
}

function rowsOf(folder: string, name: string) {
  const path = join(folder, `${name}.jsonl`);
  return parseJsonLines(readText(path, 100 * MEGABYTE), path).map(({ value }) => value);
}

/** A judge is given a comment as classification leaves it. */
function cleaned(row) {
  return { ...row, text: cleanText(row.text) };
}

function restatedCase(rows): MatchCase {
  const [{ group, candidates }] = rows;
  const findings = candidates.map((text, index) => ({
    id: `${index}`,
    agent: 'bot',
    text,
    ...NO_PLACE,
  }));
  return {
    group,
    evidence: evidenceWith(
      rows.map(({ id, human }) => commentOf(id, human, NO_PLACE)),
      findings,
    ),
    expect: new Map(rows.map(({ id, expect }) => [id, expect])),
  };
}

function realCase(pull: ClassifiedPull, rows): RealCase {
  const urls = new Map(pull.items.map(({ source_id, url }) => [source_id, url]));
  const labels = rows.map(({ source_id, matches }) => [urls.get(source_id), matches.length > 0]);
  return { group: pull.pr, pull, expect: new Map(labels) };
}

/** Two comments on an agent's lines: one with its problem, one with another or the opposite. */
function inventedCases({ path, agent, same, other }): MatchCase[] {
  const place = { ...NO_PLACE, path, line: 20 };
  const findings = [{ id: 'finding', agent: 'bot', text: agent, ...place }];
  return [same, other].map((text) => ({
    group: path,
    evidence: evidenceWith([commentOf('comment', text, place)], findings),
    expect: new Map([['comment', text === same]]),
  }));
}

function commentOf(id: string, text: string, place): HumanComment {
  return {
    id,
    text,
    ...place,
    channel: 'review_comment',
    review_state: null,
    before: [],
    after: [],
  };
}

function evidenceWith(
  comments: Evidence['comments'],
  agent_findings: Evidence['agent_findings'],
): Evidence {
  return { pr: '', title: '', files: [], comments, agent_findings };
}
