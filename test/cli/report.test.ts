import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli } from '../support/cli.js';
import { startGitHub } from '../support/github/server.js';
import {
  importedWorkspace,
  MARCH,
  reviewedPull,
  reviewedPulls,
} from '../support/reviewed-pulls.js';
import { scratchDir } from '../support/scratch.js';

async function onGitHub(pulls) {
  const github = await startGitHub({ pulls });
  const dir = scratchDir();
  const report = (...args) =>
    runCli(['report', '--repo', 'acme/shop', '--dir', dir, '--json', ...args], { env: github.env });
  return { github, dir, report };
}

const FEBRUARY = { closed_at: '2026-02-10T10:00:00Z', merged_at: '2026-02-10T10:00:00Z' };

it('gathers the whole period, audits the sample, and reuses it in a larger one', async () => {
  const { report } = await onGitHub(reviewedPulls(11));
  const first = await report(...MARCH, '--sample', '20');
  expect(first.code).toBe(0);
  expect(first.stderr).toContain('auditing 3 of 11 PRs (20%)');
  const { files, funnel } = first.json();
  expect(funnel).toMatchObject({ closed: 11, sampled: 3, audited: 3, reused: 0, conclusive: 3 });
  expect(Object.values(files).map((file) => isAbsolute(file) && existsSync(file))).toEqual([
    true,
    true,
    true,
  ]);

  const larger = (await report(...MARCH, '--sample', '50')).json();
  expect(larger.funnel).toMatchObject({ sampled: 6, audited: 6, reused: 3 });
  expect(larger.files.markdown).not.toBe(files.markdown);
});

it('takes the scope of the last import, says so, and writes the same bytes again', async () => {
  const { cli } = await importedWorkspace(reviewedPulls(2));
  const markdown = async () => {
    const result = await cli('report', '--json');
    expect(result.stderr).toContain('of the last gather');
    const { files, written_at } = result.json();
    return readFileSync(files.markdown, 'utf8').replaceAll(written_at.slice(11, 16), '');
  };
  expect(await markdown()).toBe(await markdown());
});

it('starts the funnel from every closed PR, gathered or not, and counts each once', async () => {
  const pulls = reviewedPulls(3);
  const { github, report } = await onGitHub(pulls.slice(0, 1));
  await report(...MARCH);
  Object.assign(github, { pulls, resolvers: { PullRequest: { reviews: () => null } } });
  const result = await report(...MARCH, '--refresh');
  expect(result.code).toBe(1);
  expect(result.json().funnel).toMatchObject({
    closed: 3,
    audited: 1,
    losses: [{ reason: 'not-gathered', count: 2 }],
  });
});

it('does not replace a full report in a clone that has no database', async () => {
  const { cli, dir } = await importedWorkspace(reviewedPulls(2));
  const args = ['report', '--repo', 'acme/shop', ...MARCH, '--json', '--offline'];
  const { files } = (await cli(...args)).json();
  const read = () => Object.values(files).map((file) => readFileSync(file, 'utf8'));
  const full = read();
  rmSync(join(dir, 'data'), { recursive: true });
  const result = await cli(...args);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('does not replace') });
  expect(read()).toEqual(full);
  expect(result.json().files.json).toContain(join('reports', 'incomplete'));
});

it('leaves no control character raw in any file that it writes', async () => {
  const pull = reviewedPull(1);
  for (const comment of pull.review_comments) comment.path = 'a\u009b31m\u202eb.ts';
  pull.pull.title = 'a\u009b31m\u202eb';
  const { cli, dir } = await importedWorkspace([pull]);
  const { files } = (await cli('report', '--json')).json();
  expect(readFileSync(files.json, 'utf8')).toContain('a\\u009b31m\\u202eb.ts');
  for (const file of [...Object.values(files), join(dir, 'audits/acme/shop/1.json')]) {
    expect(readFileSync(file, 'utf8'), file).not.toMatch(/[\u009b\u202e]/);
  }
});

it('says so when no PR closed', async () => {
  const { cli } = await importedWorkspace(reviewedPulls(1));
  const result = await cli('report', '--since', '2025-01-01', '--until', '2025-01-31');
  expect(result).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/no (PRs?|pull request)/i),
  });
});

it('names a damaged audit, counts it as missing and leaves it alone', async () => {
  const { cli, dir } = await importedWorkspace(reviewedPulls(2));
  await cli('report');
  const damaged = join(dir, 'audits/acme/shop/2.json');
  writeFileSync(damaged, '{"schema": 1');
  const result = await cli('report', '--json');
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(damaged) });
  expect(result.json().funnel).toMatchObject({ sampled: 2, audited: 1 });
  expect(readFileSync(damaged, 'utf8')).toBe('{"schema": 1');
});

it('warns of a bot that reviewed and that the configuration leaves out', async () => {
  const config = { 'reviewgap.config.json': { agents: ['coderabbit'] } };
  const { cli } = await importedWorkspace(reviewedPulls(1), config);
  expect((await cli('report')).stderr).toMatch(/also reviewed.*copilot/);
  expect((await cli('report', '--agent', 'coderabbit')).stderr).not.toMatch(/also reviewed/);
});

it('warns of each configured repository that it leaves out, in the report too', async () => {
  const config = { 'reviewgap.config.json': { repos: ['acme/api', 'acme/docs'] } };
  const { cli } = await importedWorkspace(reviewedPulls(1), config);
  const result = await cli('report', '--json');
  expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining('acme/api, acme/docs') });
  expect(result.json().warnings).toMatchObject([{ type: 'repos-left-out', total: 2 }]);
  expect(readFileSync(result.json().files.markdown, 'utf8')).toMatch(/leaves out.*acme\/docs/);
});

it.each([
  [['--no-audit', '--force'], /'--no-audit' cannot be used with option '--force'/],
  [['--no-audit', '--judge', 'llm'], /'--no-audit' cannot be used with option '--judge'/],
  [['--verify', '120', '--judge', 'agent'], /--verify "120"/],
  [['--verify', '20'], /--verify needs a better judge/],
  [['--sample', '0'], /--sample "0"/],
  [['--since', 'soon'], /--since "soon"/],
  [['--baseline', 'before'], /--baseline "before"/],
  [[...MARCH, '--baseline', '2026-02-01..2026-03-01'], /does not end before/],
  [['--agent', 'copilt'], /Did you mean "copilot"/],
  [['--judge', 'lama'], /no judge "lama"/],
])('refuses %j before asking GitHub anything', async (args, message) => {
  const { report, github } = await onGitHub(reviewedPulls(1));
  expect(await report(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(github.requests).toEqual([]);
});

describe('the baseline', () => {
  it('is gathered when asked for, and used by default once it is stored', async () => {
    const { report } = await onGitHub([reviewedPull(1, FEBRUARY), reviewedPull(2)]);
    const comparison = async (...args) => {
      const result = await report(...MARCH, ...args);
      expect(result.json().funnel).toMatchObject({ closed: 1, audited: 1 });
      return /comparing with (.*)/.exec(result.stderr)?.[1];
    };
    const previous = '1 of 1 PR (100%) from 2026-01-29 to 2026-02-28';
    expect(await comparison()).toBeUndefined();
    expect(await comparison('--baseline', 'previous')).toBe(previous);
    expect(await comparison()).toBe(previous);
    expect(await comparison('--baseline', 'none')).toBeUndefined();
    expect(await comparison('--baseline', '2026-02-01..2026-02-05')).toContain('0 of 0 PRs');
  });
});

describe("a coding agent's report", () => {
  it('lists the work, and mines without judging', async () => {
    const { cli, dir } = await importedWorkspace(reviewedPulls(4));
    const listPending = async () =>
      (await cli('report', '--pending', '--json', '--sample', '50')).json();
    const before = await listPending();
    expect(before).toMatchObject({ closed: 4, sampled: 2 });
    expect(existsSync(join(dir, 'audits'))).toBe(false);

    const [pr, other] = before.pending;
    const { packet, evidence } = (await cli('audit', pr, '--packet')).json();
    const said = { confidence: 0.9, reason: 'Read.' };
    const comments = evidence.comments.map(({ id }) => ({
      id,
      finding: { answer: 'yes', ...said },
      match: { answer: 'no', ids: [], ...said },
      repeats: null,
      severity: 'high',
      area: 'correctness',
      diagnostic_category: 'missing-skill-guidance',
    }));
    const answers = join(scratchDir({ 'a.json': { packet, comments, shared: [] } }), 'a.json');
    expect((await cli('audit', pr, '--answers', answers)).stderr).toBe('');
    expect((await listPending()).pending).toEqual([other]);

    const mined = await cli('report', '--no-audit', '--json', '--sample', '50');
    expect(mined).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`No audit of ${other}`),
    });
    expect(mined.json()).toMatchObject({
      funnel: { sampled: 2, audited: 1 },
      judges: [{ name: 'agent' }],
    });
  });
});
