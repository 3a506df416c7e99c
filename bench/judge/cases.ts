import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { evidenceOf } from '../../src/audit/evidence.js';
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
import { type Channel, fragmentOf } from '../../src/workspace/pull-ref.js';

/** `group` is the PR. Cross-validation never parts the cases of one group. */
interface Case<Expected> {
  group: string;
  expect: Expected;
}
export type RemarkCase = Case<boolean> & { text: string; channel: Channel };
export type AreaCase = Case<Area> & { text: string; path: string | null };

/** One PR's evidence, and for each labelled comment the agent findings of which one is its match. */
export interface MatchCase extends Case<Map<string, string[]>> {
  evidence: Evidence;
}

export interface Cases {
  remarks: RemarkCase[];
  inventedRemarks: RemarkCase[];
  areas: AreaCase[];
  restated: MatchCase[];
  real: (MatchCase & { pull: ClassifiedPull })[];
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
  const ids = findings.map(({ id }) => id);
  return {
    group,
    evidence: evidenceWith(
      rows.map(({ id, human }) => commentOf(id, human, NO_PLACE)),
      findings,
    ),
    expect: new Map(rows.map(({ id, expect }) => [id, expect ? ids : []])),
  };
}

function realCase(pull: ClassifiedPull, rows): Cases['real'][number] {
  const items = new Map(pull.items.map((item) => [item.source_id, item]));
  const idsOf = (matches: number[]): string[] =>
    pull.agent_findings
      .filter(({ thread_ids }) => thread_ids.some((id) => matches.includes(id)))
      .map(({ id }) => id);
  const expect = new Map<string, string[]>(
    rows.map(({ source_id, matches }) => {
      const ids = idsOf(matches);
      if (matches.length > 0 && ids.length === 0)
        throw new Error(`${pull.pr}: no agent finding was read from ${matches}.`);
      return [fragmentOf(items.get(source_id)), ids];
    }),
  );
  return { group: pull.pr, pull, evidence: evidenceOf(pull), expect };
}

/** Two comments on an agent's lines: one with its problem, one with another or the opposite. */
function inventedCases({ path, agent, same, other }): MatchCase[] {
  const place = { ...NO_PLACE, path, line: 20 };
  const findings = [{ id: 'finding', agent: 'bot', text: agent, ...place }];
  return [same, other].map((text) => ({
    group: path,
    evidence: evidenceWith([commentOf('comment', text, place)], findings),
    expect: new Map([['comment', text === same ? ['finding'] : []]]),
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
