import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { pendingPulls } from '../../src/pipeline/audit/audit.js';
import { gather } from '../../src/pipeline/gather.js';
import { packagePath } from '../../src/util/package-files.js';
import { tagJudge } from '../support/audit-cases.js';
import { statuses, workspaceAt } from '../support/audit-workspace.js';
import { byFileName, comment } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

// The first release wrote this workspace from the four invented PRs in its folder "prs". A coding
// agent judged #1 and #3, the llm judge #2 and the local judge #4. #3 was last audited with --agent.
const SAMPLE = packagePath('test/fixtures/formats/workspace-1');
const sample = (name) => readFileSync(join(SAMPLE, name), 'utf8');

/** What a clone of the team's repository has: no database. */
function clone() {
  const dir = scratchDir({ 'corrections.yaml': sample('corrections.yaml') });
  cpSync(join(SAMPLE, 'audits'), join(dir, 'audits'), { recursive: true });
  return workspaceAt(dir);
}

function original() {
  const workspace = clone();
  mkdirSync(join(workspace.dir, 'data'));
  new Database(join(workspace.dir, 'data/reviewgap.db')).exec(sample('database.sql')).close();
  return workspace;
}

async function gathered(workspace, change = () => {}) {
  const files = [1, 2, 3, 4].map((number) => JSON.parse(sample(`prs/acme__shop__${number}.json`)));
  for (const file of files) {
    Object.assign(file.pull, { title: 'Retitled', updated_at: '2026-03-09T00:00:00Z' });
    change(file);
  }
  await gather(workspace.context(), { from: scratchDir(byFileName(files)) });
  return workspace;
}

const places = (entries) => entries.map(({ id }) => Number(id.slice(-1)));
const summary = ({ judges, matched, gaps, non_findings }) => ({
  judges: judges.map(({ name, comments }) => `${name} ${comments}`),
  ...{ matched: places(matched), gaps: places(gaps), none: places(non_findings) },
});
const AS_THE_MODELS_HAD_IT = [
  { judges: ['agent 5'], matched: [5], gaps: [7], none: [6, 8, 9] },
  { judges: ['llm 5'], matched: [5], gaps: [7, 8], none: [6, 9] },
  { judges: ['agent 5'], matched: [5], gaps: [7, 8], none: [6, 9] },
];

it.each([
  ['as it was left', original],
  ['after every title was edited', () => gathered(original())],
  ['in a fresh clone', () => gathered(clone())],
])('opens whole %s', async (_, open) => {
  const workspace = await open();
  const read = await workspace.current();
  expect(read.slice(0, 3).map(summary)).toEqual(AS_THE_MODELS_HAD_IT);
  expect(read[0].retro.reason).toBe('Read by the model.');
  expect(read[0].non_findings[1].reason).toBe('Corrected: There is one already.');
  expect(read[1].gaps[0]).toMatchObject({ topic: 'concurrency', corrected: true, judge: 'llm' });
  expect(read[3].judge.name).toBe('local');

  expect((await workspace.audit()).map(({ audit }) => audit)).toEqual(read);
  expect(statuses(await workspace.audit())).toEqual(Array(4).fill('reused'));
  expect((await workspace.withKeys(pendingPulls)).map(({ number }) => number)).toEqual([2, 4]);
});

it('costs no call to the model that judged it', async () => {
  const judge = tagJudge({ name: 'llm', model: 'small', version: 'newer' });
  await original().audit({ judge });
  expect(judge.asked.map(({ pr }) => pr)).toEqual(['acme/shop#4']);
});

it("loses only an edited comment's answer, and gets it back when the edit is undone", async () => {
  const workspace = await gathered(clone(), ({ review_comments, issue_comments }) => {
    review_comments[3].body += ' It also drops the last order.';
    issue_comments.push(comment('reviewer-a', 'Thanks!'));
  });
  const [, { audit }] = await workspace.audit();
  expect(summary(audit)).toMatchObject({ judges: ['llm 4', 'local 2'], matched: [5] });

  const restored = clone();
  restored.write({ 'audits/acme/shop/2.json': audit });
  expect(summary((await (await gathered(restored)).current())[1])).toEqual(AS_THE_MODELS_HAD_IT[1]);
});

it("does not take a program's judge for a built-in one that has since taken its name", async () => {
  const workspace = original();
  const audit = JSON.parse(sample('audits/acme/shop/2.json'));
  workspace.write({
    'audits/acme/shop/2.json': { ...audit, judge: { ...audit.judge, name: 'claude' } },
  });
  expect((await workspace.current())[1].judge).toMatchObject({ name: 'claude', custom: true });
});

it('is read as it was saved where nothing is gathered', async () => {
  const [first] = await clone().current();
  expect(first).toMatchObject(JSON.parse(sample('audits/acme/shop/1.json')));
  expect(first.gaps).toMatchObject([{ judge: 'agent', serious: false }]);
});
