import { expect, it } from 'vitest';
import { keepReportIssue } from '../../src/pipeline/report/report-issue.js';
import { contextAt } from '../support/github/context.js';
import { issueRoutes } from '../support/github/issues.js';
import { startGitHub } from '../support/github/server.js';

async function repository() {
  const issues = [];
  const github = await startGitHub({ viewer: 'github-actions[bot]', routes: issueRoutes(issues) });
  const keep = (markdown, name = 'weekly') =>
    keepReportIssue(contextAt(github), { repo: 'acme/shop', name, markdown });
  return { github, issues, keep };
}

it('keeps one issue, under the title that people gave it, and reopens it', async () => {
  const { issues, keep } = await repository();
  const url = await keep('First week');
  Object.assign(issues[0], { title: 'Ours', state: 'closed' });
  expect(await keep('Second week')).toBe(url);
  expect(issues).toMatchObject([
    { title: 'Ours', state: 'open', body: expect.stringMatching(/^<!--.*-->\n\nSecond week\n/) },
  ]);
});

it("leaves alone a stranger's copy, a pull request, and another report", async () => {
  const { issues, keep } = await repository();
  await keep('First week');
  issues.push({ ...issues[0], number: 2, pull_request: {} });
  issues[0].user = { login: 'stranger' };
  await keep('Monthly', 'monthly');
  const others = structuredClone(issues);
  expect(await keep('Second week')).toMatch(/issues\/4$/);
  expect(issues.slice(0, 3)).toEqual(others);
});

it('makes no second issue after a lost answer', async () => {
  const { github, issues, keep } = await repository();
  github.fault = async ({ path, method }, answer) =>
    method === 'POST' && path.endsWith('/issues') ? (await answer()) && 'drop' : undefined;
  await expect(keep('First try')).rejects.toMatchObject({ code: 'unavailable' });
  await keep('Second try');
  expect(issues).toMatchObject([{ body: expect.stringContaining('Second try') }]);
});

it('closes its own issue if another run made one at the same moment', async () => {
  const { github, issues, keep } = await repository();
  github.fault = async ({ path, method }, answer) => {
    if (method === 'POST' && path.endsWith('/issues')) await answer();
  };
  expect(await keep('Report')).toMatch(/issues\/1$/);
  expect(issues.map(({ state }) => state)).toEqual(['open', 'closed']);
});

it('fits the limit in whole lines, and leaves no trace on the PRs that it cites', async () => {
  const { issues, keep } = await repository();
  await keep('- [acme/shop#7](https://github.com/acme/shop/pull/7)\n'.repeat(1200));
  const lines = issues[0].body.split('\n').filter(Boolean);
  expect(lines.at(-2)).toContain('did not fit');
  expect(new Set(lines.slice(1, -2))).toEqual(
    new Set(['- [acme/shop#7](https://redirect.github.com/acme/shop/pull/7)']),
  );
});
