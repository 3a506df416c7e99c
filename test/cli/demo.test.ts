import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '../support/cli.js';
import { byFileName } from '../support/pull-files.js';
import { importedWorkspace, reviewedPulls } from '../support/reviewed-pulls.js';
import { scratchDir, unignoredFiles } from '../support/scratch.js';

it('reports on invented PRs apart from the workspace, and takes no real ones', async () => {
  const cwd = scratchDir({ 'reviewgap.config.json': { agents: ['cursor'] } });
  const shown = await runCli(['demo', '--offline'], { cwd });
  expect(shown).toMatchObject({ code: 0, stdout: expect.stringContaining('are invented') });
  expect(readdirSync(cwd).sort()).toEqual(['.reviewgap', 'reviewgap.config.json']);

  expect(unignoredFiles(cwd)).toEqual(['reviewgap.config.json']);

  const dir = join(cwd, '.reviewgap', 'demo');
  const again = (await runCli(['demo', '--offline', '--json', '--dir', dir])).json();
  expect(shown.stdout).toContain(again.files.html);
  expect(again.funnel).toMatchObject({ closed: 60, audited: 60, reused: 60 });
  expect(again.retro.agrees.of).toBeGreaterThan(10);
  expect(readFileSync(again.files.markdown, 'utf8')).not.toMatch(/fullsend|copilot|coderabbit/i);
  expect(again.warnings).toHaveLength(1);
  for (const shownOff of [
    /finch-bot does better since the change/,
    /stoat-bot catches more than/,
    /an accepted finding cost/,
    /came from a fork/,
    /later reverted/,
    /The worst gaps:\n(- .*\n){3}\nEach bot's best catch:\n(- .*\n){3}/,
  ]) {
    expect(shown.stdout).toMatch(shownOff);
  }
  expect(shown.stdout).not.toMatch(/One (PR has|reviewer raised)/);

  const later = (
    await runCli(['report', '--offline', '--json', '--dir', dir, '--sample', '10'])
  ).json();
  expect(readFileSync(later.files.markdown, 'utf8')).toMatch(/invented/i);

  const from = scratchDir(byFileName(reviewedPulls(1)));
  const mixed = await runCli(['gather', '--offline', '--from', from, '--dir', dir]);
  expect(mixed).toMatchObject({ code: 2, stderr: expect.stringContaining('invented') });
});

it("refuses a user's own workspace", async () => {
  const { cli, dir } = await importedWorkspace(reviewedPulls(1), { 'DEMO.txt': 'Ours.' });
  expect(await cli('demo')).toMatchObject({ code: 2, stderr: expect.stringContaining('your own') });
  expect(readdirSync(dir)).toEqual(['DEMO.txt', 'data']);
});
