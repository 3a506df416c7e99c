import { cpSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packagePath } from '../../src/util/package-files.js';
import { runCli } from '../support/cli.js';
import { importedWorkspace, reviewedPulls } from '../support/reviewed-pulls.js';

it("files an audit under GitHub's spelling, and finds it in any other", async () => {
  const { cli, dir } = await importedWorkspace(reviewedPulls(2, { repo: 'Acme/WebShop' }));
  const audit = (await cli('audit', 'acme/webshop#1', '--json')).json();
  expect(JSON.parse(readFileSync(join(dir, 'audits/Acme/WebShop/1.json'), 'utf8'))).toEqual(audit);

  renameSync(join(dir, 'audits/Acme'), join(dir, 'audits/acme'));
  expect((await cli('report', '--json')).json().funnel).toMatchObject({ audited: 2, reused: 1 });
  expect(readdirSync(join(dir, 'audits'))).toEqual(['acme']);
});

it('says in the result itself that it is of a sample', async () => {
  const { cli } = await importedWorkspace(reviewedPulls(6));
  expect((await cli('report', '--sample', '20')).stdout).toContain('auditing 2 of 6 PRs (20%).');
  expect((await cli('report')).stdout).toContain('auditing 6 of 6 PRs. Reused 2 audits.');
});

it.each([
  ['--offline report', 'Options go after the command'],
  ['report --offline --since 2 weeks', 'quote one that holds a space'],
])('says how to mend "%s"', async (line, advice) => {
  expect(await runCli(line.split(' '))).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(advice),
  });
});

it("takes the checkout's own files as a workspace, and never mines the examples", async () => {
  const pulls = reviewedPulls(1, { repo: 'fullsend-ai/agents' });
  const { cli, dir } = await importedWorkspace(pulls);
  for (const path of [
    'reviewgap.config.json',
    'taxonomy',
    'audits/example.json',
    'reports/example.md',
  ]) {
    cpSync(packagePath(path), join(dir, path), { recursive: true });
  }
  expect((await cli('export', 'audits')).stdout).toBe('');
  expect((await cli('report', '--json')).json()).toMatchObject({
    scope: { agents: ['fullsend'] },
    funnel: { closed: 1, audited: 1 },
  });
  for (const path of ['taxonomy/taxonomy.yaml', 'reports/example.md']) {
    expect(readFileSync(join(dir, path), 'utf8')).toBe(readFileSync(packagePath(path), 'utf8'));
  }
});
