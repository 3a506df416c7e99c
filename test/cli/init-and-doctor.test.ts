import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { checkNode } from '../../src/pipeline/doctor/doctor.js';
import { runCli } from '../support/cli.js';
import { startGitHub, TOKEN } from '../support/github/server.js';
import { inline, pullFile } from '../support/pull-files.js';
import { MARCH, reviewedPulls } from '../support/reviewed-pulls.js';
import { scratchDir, unignoredFiles } from '../support/scratch.js';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

describe('init', () => {
  it('finds the repository and its bots, and report then needs neither', async () => {
    const stranger = inline('house-review[bot]', 'This loop never ends.');
    const pulls = [...reviewedPulls(2), pullFile({ number: 3, review_comments: [stranger] })];
    const { env } = await startGitHub({ pulls });
    const cwd = scratchDir();
    execFileSync('git', ['init', '--quiet'], { cwd });
    execFileSync('git', ['remote', 'add', 'origin', 'git@github.com:acme/shop.git'], { cwd });

    const { stdout } = await runCli(['init'], { cwd, env });
    expect(stdout).toContain('(copilot): 2 PRs');
    expect(stdout).toMatch(/house-review.*customAgents/);
    const config = readJson(cwd, '.reviewgap/reviewgap.config.json');
    expect(config).toMatchObject({ version: 1, repos: ['acme/shop'], agents: ['copilot'] });

    const schema = z.fromJSONSchema(readJson(cwd, '.reviewgap', config.$schema));
    expect(schema.safeParse(config).success).toBe(true);
    expect(schema.safeParse({ ...config, repo: [] }).success).toBe(false);

    mkdirSync(join(cwd, 'src'));
    const report = await runCli(['report', '--json', ...MARCH], { cwd: join(cwd, 'src'), env });
    expect(report.json().funnel.closed).toBe(3);
    expect(report.json().files.html).toContain(join(cwd, '.reviewgap', 'reports'));
  });

  it("has git ignore the database, and nothing of the project's", async () => {
    const { env } = await startGitHub({ pulls: reviewedPulls(1) });
    const cwd = scratchDir({ '.gitignore': 'dist', 'data/prices.csv': '' });
    const { stdout } = await runCli(['init', '--dir', '.', '--repo', 'acme/shop'], { cwd, env });
    expect(stdout).toContain('Next, with the same --dir: reviewgap report');
    await runCli(['gather', ...MARCH], { cwd, env });
    expect(existsSync(join(cwd, 'data/reviewgap.db'))).toBe(true);
    expect(unignoredFiles(cwd).filter((path) => path.startsWith('data/'))).toEqual([
      'data/.gitignore',
      'data/prices.csv',
    ]);
  });

  it('never replaces a configuration', async () => {
    const text = '{ "repos": ["acme/shop"] } // ours';
    const dir = scratchDir({ 'reviewgap.config.json': text });
    const result = await runCli(['init', '--offline', '--dir', dir, '--repo', 'acme/other']);
    expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('as it is') });
    expect(readFileSync(join(dir, 'reviewgap.config.json'), 'utf8')).toBe(text);
  });

  it('writes nothing for a repository that is not there', async () => {
    const { env } = await startGitHub({ pulls: reviewedPulls(1) });
    const cwd = scratchDir();
    const result = await runCli(['init', '--repo', 'acme/shpo'], { cwd, env });
    expect(result).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('acme/shpo was not found'),
    });
    expect(existsSync(join(cwd, '.reviewgap'))).toBe(false);
  });
});

describe('doctor', () => {
  async function doctor({ files, env, remaining = 4000, args = ['--repo', 'acme/shop'] } = {}) {
    const allowance = { limit: 5000, remaining, reset: 1_800_000_000 };
    const body = { resources: { core: allowance, graphql: allowance } };
    const routes = { 'GET /rate_limit': () => ({ body }) };
    const github = await startGitHub({ pulls: reviewedPulls(1), routes });
    const dir = scratchDir(files);
    const options = { env: { ...github.env, ...env } };
    const result = await runCli(['doctor', '--json', '--dir', dir, ...args], options);
    const troubles = result
      .json()
      .checks.filter(({ status }) => !['ok', 'skipped'].includes(status));
    return { ...result, dir, troubles };
  }

  it('passes a sound set-up, creates nothing and never prints the token', async () => {
    const { code, troubles, stdout, dir, json } = await doctor();
    expect({ code, troubles }).toEqual({ code: 0, troubles: [] });
    expect(json().checks.every(({ status }) => status === 'ok')).toBe(true);
    expect(stdout).not.toContain(TOKEN);
    expect(existsSync(join(dir, 'data'))).toBe(false);
  });

  it.each([
    ['token', { env: { GH_TOKEN: 'expired' } }, /GH_TOKEN/],
    ['access', { args: ['--repo', 'acme/shpo'] }, /spelling/],
    ['access', { args: ['--org', 'nobody'] }, /spelling/],
    ['database', { files: { 'data/reviewgap.db': 'text'.repeat(300) } }, /Move it away/],
    ['configuration', { files: { 'reviewgap.config.json': { repo: [] } } }, /"repos"/],
    ['taxonomy', { files: { 'taxonomy/taxonomy.yaml': 'version: 9' } }, /Upgrade/],
    ['judge', { args: ['--repo', 'acme/shop', '--judge', 'llm'] }, /model/],
  ])('fails on a bad %s, and says how to mend it', async (name, setUp, advice) => {
    const { code, troubles } = await doctor(setUp);
    expect({ code, troubles }).toMatchObject({ code: 1, troubles: [{ name, status: 'failed' }] });
    expect(`${troubles[0].message} ${troubles[0].hint}`).toMatch(advice);
  });

  it('only warns of a rate limit that is nearly spent', async () => {
    expect(await doctor({ remaining: 3 })).toMatchObject({
      code: 0,
      troubles: [
        { name: 'rate limit', status: 'warning', hint: expect.stringContaining('08:00 UTC') },
      ],
    });
  });

  it('knows which releases of Node will do', () => {
    const versions = ['18.20.0', '20.18.3', '20.19.0', '21.7.0', '22.11.0', '22.12.0', '24.0.0'];
    const supported = versions.filter((version) => typeof checkNode(version) === 'string');
    expect(supported).toEqual(['20.19.0', '22.12.0', '24.0.0']);
  });
});
