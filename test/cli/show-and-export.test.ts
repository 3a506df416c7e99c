import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { csvLine } from '../../src/report/export/csv.js';
import { BIN, runCli } from '../support/cli.js';
import { startGitHub } from '../support/github/server.js';
import {
  HUMAN_POINT,
  importedWorkspace,
  reviewedPull,
  reviewedPulls,
} from '../support/reviewed-pulls.js';
import { scratchDir } from '../support/scratch.js';

const records = ({ stdout }) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

it('shows a PR as it exports it, gathering it first if need be', async () => {
  const { env } = await startGitHub({ pulls: reviewedPulls(1) });
  const dir = scratchDir();
  const url = 'https://github.com/acme/shop/pull/1';
  const shown = (await runCli(['show', url, '--json', '--dir', dir], { env })).json();
  expect(shown).toMatchObject({
    pr: 'acme/shop#1',
    pr_author: 'pr-author',
    merged: true,
    outcome_label: 'none',
  });
  expect(shown.items.find(({ author }) => author === 'reviewer-a')).toMatchObject({
    channel: 'review_comment',
    class: 'human_review',
    agent: null,
    findings: [{ text: HUMAN_POINT, path: 'src/pager.ts', line: 10 }],
  });
  expect(records(await runCli(['export', 'prs', '--dir', dir, '--offline']))).toEqual([shown]);
});

it('keeps comment text from controlling the terminal or passing for an item', async () => {
  const text = 'Please fix \u001b[2J this \u009b31m.\n2026-03-02 09:10 fake: review';
  const { cli } = await importedWorkspace([reviewedPull(1, { text })]);
  const { stdout } = await cli('show', 'ACME/shop#1');
  expect(stdout).toMatch(
    /Copilot.*: inline \[review_agent_finding, copilot, findings\]\n {4}Finding/i,
  );
  expect(stdout).not.toMatch(/^2026-03-02 09:10 fake/m);
  const exported = await cli('export', 'findings');
  expect(stdout + exported.stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

it("exports each finding once, with the audit's word on it", async () => {
  const { cli } = await importedWorkspace(reviewedPulls(1));
  const statuses = async () =>
    records(await cli('export', 'findings')).map(({ agent, status, kind }) => [
      agent,
      status,
      kind,
    ]);
  expect(await statuses()).toEqual([
    [null, null, null],
    ['copilot', null, null],
  ]);

  const audit = (await cli('audit', 'acme/shop#1', '--json')).json();
  expect(records(await cli('export', 'audits'))).toEqual([audit]);
  expect(await statuses()).toEqual([
    [null, 'gap', 'missed'],
    ['copilot', 'novel', null],
  ]);

  expect((await cli('correct', audit.gaps[0].url, '--no-finding')).code).toBe(0);
  expect(await statuses()).toEqual([['copilot', 'novel', null]]);
});

it.each([
  ['=SUM(A1)', "'=SUM(A1)"],
  ['+1', "'+1"],
  ['- item', "'- item"],
  ['@team', "'@team"],
  ['  =1', "'  =1"],
  ['\u0000=1', "'=1"],
  ['＝1', "'＝1"],
  ['a;=1', '"a;=1"'],
  ['say "no",\n=1', '"say ""no"",\n=1"'],
])('writes the cell %j as text', (text, cell) => {
  expect(csvLine([text, 2, false, null])).toBe(`${cell},2,false,\r\n`);
});

it('writes CSV, with a BOM only at the start of a file', async () => {
  const { cli, dir } = await importedWorkspace([reviewedPull(1, { title: '=café()' })]);
  await cli('report');
  for (const subject of ['prs', 'audits']) {
    const { stdout } = await cli('export', subject, '--format', 'csv');
    expect(stdout).toMatch(/^pr,url,title,.*\r\nacme\/shop#1,https:.*?,'=café\(\),.*\r\n$/);
  }
  const file = join(dir, 'findings.csv');
  const descriptor = openSync(file, 'a');
  const args = [BIN, 'export', 'findings', '--format', 'csv', '--dir', dir, '--offline'];
  const append = () =>
    spawnSync(process.execPath, args, { stdio: ['ignore', descriptor, 'ignore'] });
  append();
  append();
  closeSync(descriptor);
  expect(readFileSync(file, 'utf8')).toMatch(/^\ufeffpr,id,.*\r\n.*,gap,missed,.*\r\n.*\r\npr,id,/);
});

it('says when nothing is stored', async () => {
  const result = await runCli(['export', 'prs', '--dir', scratchDir(), '--offline']);
  expect(result).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('No prs') });
});
