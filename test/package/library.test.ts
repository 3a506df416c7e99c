import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import * as library from '../../src/index.js';
import { packagePath } from '../../src/util/package-files.js';
import { botReview, person, tagJudge } from '../support/audit-cases.js';
import { workspaceWith } from '../support/audit-workspace.js';
import { runCli } from '../support/cli.js';
import { startGitHub, TOKEN } from '../support/github/server.js';
import { byFileName, comment, inline, pullFile } from '../support/pull-files.js';
import { HUMAN_POINT, reviewedPulls } from '../support/reviewed-pulls.js';
import { scratchDir } from '../support/scratch.js';

it('exports only what it promises', () => {
  expect(Object.keys(library).sort()).toEqual([
    'ReviewgapError',
    'audit',
    'gather',
    'mine',
    'render',
  ]);
});

it('runs the example, with its own adapter and judge, on the built package', async () => {
  const pull = pullFile({
    issue_comments: [comment('house-review[bot]', 'PROBLEM: `pageSize` is never used.')],
    review_comments: [inline('reviewer-a', HUMAN_POINT)],
  });
  const args = [scratchDir(byFileName([pull])), scratchDir()];
  const { stdout, stderr } = await runCli(args, { bin: packagePath('examples/library.mjs') });
  expect(stderr).toBe('');
  expect(stdout).toMatch(/^# [\s\S]*house/i);
  expect(stdout).toContain('acme/shop#1 has 1 gaps by same-words');
});

it('gathers, audits, mines and renders from GitHub', async ({ onTestFinished }) => {
  const github = await startGitHub({ pulls: reviewedPulls(2) });
  process.env.GH_TOKEN = TOKEN;
  onTestFinished(() => void delete process.env.GH_TOKEN);
  const workspace = { dir: scratchDir(), apiUrl: github.url };

  const gathered = await library.gather({
    ...workspace,
    repos: ['acme/shop'],
    since: '2026-03-01',
  });
  expect(gathered).toMatchObject({ listed: 2, fetched: 2, failed: 0 });
  expect((await library.audit('acme/shop#1', workspace)).gaps).toMatchObject([
    { text: HUMAN_POINT },
  ]);
  const figures = await library.mine(workspace);
  expect(figures.funnel).toMatchObject({ audited: 2, reused: 1 });
  expect(JSON.parse(library.render(figures, 'json'))).toEqual(figures);
  expect(() => library.render(figures, 'htm')).toThrow(library.ReviewgapError);
  await expect(library.audit('shop', workspace)).rejects.toMatchObject({ code: 'usage' });
});

it.each(['claude', 'person', 'local', 'llm'])(
  'gives a judge of its own that is named %s no other rank for that',
  async (name) => {
    const workspace = await workspaceWith([[...botReview('alpha', []), person('{race}')]]);
    const audit = (judge) =>
      library.audit('acme/shop#1', { dir: workspace.dir, offline: true, judge });
    await audit(tagJudge({ name, version: '1' }));
    const newer = { name, version: '2' };
    expect((await audit(tagJudge(newer))).judge).toMatchObject(newer);
    expect((await audit('local')).judge).toMatchObject(newer);

    await workspace.audit({ judge: tagJudge({ name: 'llm', model: 'large' }) });
    const { judge, other_answers } = await audit(tagJudge({ name, version: '3' }));
    expect([judge.model, other_answers.map((each) => each.judge)]).toMatchObject([
      'large',
      [newer],
    ]);
  },
);

it.each([
  [{ repo: 'acme/shop' }, { message: 'There is no option "repo".', hint: 'Did you mean "repos"?' }],
  [{ repos: 'acme/shop' }, { message: expect.stringContaining('repos: expected array') }],
  [{ since: new Date(0) }, { message: expect.stringContaining('since: expected string') }],
])('refuses the options %j', async (options, error) => {
  const mined = library.mine({ ...options, dir: scratchDir(), offline: true });
  await expect(mined).rejects.toMatchObject({ code: 'usage', ...error });
});

it('has an example that fits its types', () => {
  const compilerOptions = {
    checkJs: true,
    noEmit: true,
    rootDir: packagePath(),
    typeRoots: [packagePath('node_modules/@types')],
    paths: { reviewgap: [packagePath('src/index.ts')] },
  };
  const include = [packagePath('examples/library.mjs'), packagePath('src/**/*.d.ts')];
  const project = scratchDir({
    'tsconfig.json': { extends: packagePath('tsconfig.json'), compilerOptions, include },
  });
  const args = [packagePath('node_modules/typescript/bin/tsc'), '--project', project];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  });
});
