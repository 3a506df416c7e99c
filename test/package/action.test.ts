import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../../src/util/package-files.js';
import { LOOPBACK_ONLY } from '../support/cli.js';
import { issueRoutes } from '../support/github/issues.js';
import { startGitHub, TOKEN } from '../support/github/server.js';
import { startModel } from '../support/model-server.js';
import { reviewedPull, reviewedPulls } from '../support/reviewed-pulls.js';
import { scratchDir } from '../support/scratch.js';

const readYaml = (...path) => parse(readFileSync(packagePath(...path), 'utf8'));
const action = readYaml('action.yml');
const examples = readdirSync(packagePath('examples/workflows')).map((name) =>
  readYaml('examples/workflows', name),
);

/** Runs the report step of action.yml as a runner would. */
async function runStep(github, given, cwd = scratchDir(), stepEnv = {}) {
  const step = action.runs.steps.find(({ id }) => id === 'report');
  const inputs = { token: TOKEN, since: '2026-03-01', until: '2026-03-31', ...given };
  const fill = (text) =>
    text.replace(
      /\$\{\{ inputs\.([\w-]+) \}\}/,
      (_, name) => inputs[name] ?? action.inputs[name].default ?? '',
    );
  const runner = scratchDir({ summary: '', output: '' });
  const env = {
    ...process.env,
    ...stepEnv,
    ...Object.fromEntries(Object.entries(step.env).map(([name, text]) => [name, fill(text)])),
    NODE_OPTIONS: `--require ${JSON.stringify(LOOPBACK_ONLY)}`,
    GITHUB_API_URL: github.url,
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_ACTION_PATH: packagePath(),
    GITHUB_STEP_SUMMARY: join(runner, 'summary'),
    GITHUB_OUTPUT: join(runner, 'output'),
  };
  const { code, log } = await new Promise((resolve) =>
    execFile(step.shell, ['-ec', step.run], { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, log: stdout + stderr }),
    ),
  );
  const read = (name) => readFileSync(join(runner, name), 'utf8');
  const outputs = Object.fromEntries(
    [...read('output').matchAll(/(\w+)=(.*)/g)].map((each) => each.slice(1)),
  );
  const figures = outputs.json && JSON.parse(readFileSync(outputs.json, 'utf8'));
  return { code, log, cwd, outputs, figures, summary: read('summary') };
}

it("writes this repository's report as the job summary, and reuses a cached workspace", async () => {
  const github = await startGitHub({
    pulls: [...reviewedPulls(2), reviewedPull(1, { repo: 'acme/api' })],
  });
  const first = await runStep(github, {});
  expect(first).toMatchObject({ code: 0, figures: { funnel: { closed: 2, reused: 0 } } });
  expect(first.summary).toBe(readFileSync(first.outputs.markdown, 'utf8'));
  expect(Object.keys(first.outputs)).toEqual(Object.keys(action.outputs));

  const wider = await runStep(github, { org: 'acme', include: '{shop,api}\nother' }, first.cwd);
  expect(wider.figures.funnel).toMatchObject({ closed: 3, reused: 2 });
});

it('keeps the report in one issue when asked, and mentions nobody there', async () => {
  const issues = [];
  const text = 'This catch swallows the error. Please rethrow it, @octocat and `@acme/team`.';
  const github = await startGitHub({
    pulls: reviewedPulls(2, { text }),
    routes: issueRoutes(issues),
  });
  const { cwd } = await runStep(github, { issue: 'true' });
  const { code, summary } = await runStep(github, { issue: 'TRUE', since: '2026-02-01' }, cwd);
  expect([code, issues.length]).toEqual([0, 1]);
  expect(issues[0].body.replaceAll('//redirect.', '//')).toContain(summary.trim());
  expect(issues[0].body).toContain('octocat');
  expect(issues[0].body).not.toMatch(/@\w/);
});

it('still writes the summary if the issue is refused, and names the permission', async () => {
  const refused = () => ({ status: 403, body: { message: 'Resource not accessible' } });
  const routes = { ...issueRoutes([]), 'POST /repos/:owner/:repo/issues': refused };
  const github = await startGitHub({ pulls: reviewedPulls(1), routes });
  const { code, log, summary } = await runStep(github, { issue: 'true' });
  expect([code, summary === '']).toEqual([1, false]);
  expect(log).toContain('"issues: write"');
});

it('verifies a share of the PRs with a model, within the cap', async () => {
  const [github, model] = [await startGitHub({ pulls: reviewedPulls(20) }), await startModel()];
  const env = { ANTHROPIC_API_KEY: 'test-key', ANTHROPIC_BASE_URL: model.url };
  const inputs = { verify: '20', judge: 'llm', model: 'small', 'max-calls': '3' };
  const { figures } = await runStep(github, inputs, scratchDir(), env);
  expect(figures.verified).toMatchObject({ models: ['small'], prs: 3, unjudged: 1, of: 20 });
  expect(model.calls).toHaveLength(3);
});

it('publishes an incomplete report, and fails', async () => {
  const github = await startGitHub({ pulls: reviewedPulls(1) });
  const { code, summary } = await runStep(github, { repos: 'acme/shop, acme/secret' });
  expect(code).toBe(1);
  expect(summary).toContain('acme/secret');
});

it('refuses to pass over a configuration at the root', async () => {
  const github = await startGitHub({ pulls: reviewedPulls(1) });
  const cwd = scratchDir({ 'reviewgap.config.json': { repos: ['acme/shop'] } });
  expect(await runStep(github, {}, cwd)).toMatchObject({
    code: 2,
    log: expect.stringContaining('"dir"'),
  });
  expect((await runStep(github, { dir: '.' }, cwd)).code).toBe(0);
});

it.each(['"; touch ran; echo "', '$(touch ran)', '--help'])(
  'keeps the input %s as text',
  async (since) => {
    const { code, log, cwd } = await runStep(await startGitHub(), { since });
    expect({ code, log }).toEqual({ code: 2, log: expect.stringContaining(`--since "${since}"`) });
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
  },
);

it('puts no expression into a script, and gives the Action only inputs that it has', () => {
  const steps = examples.flatMap(({ jobs }) => Object.values(jobs).flatMap((job) => job.steps));
  const scripts = [...action.runs.steps, ...steps].flatMap(({ run }) => run ?? []);
  expect(scripts.filter((script) => script.includes('${{'))).toEqual([]);
  const uses = steps.filter((step) => step.uses?.includes('/reviewgap@'));
  expect(uses).toHaveLength(examples.length);
  expect(Object.keys(action.inputs)).toEqual(
    expect.arrayContaining(uses.flatMap((step) => Object.keys(step.with))),
  );
});

it('uploads nothing on Enterprise Server, and names an app by its client id', () => {
  const upload = action.runs.steps.find(({ uses }) => uses?.includes('upload-artifact'));
  expect(upload.if).toContain("github.server_url == 'https://github.com'");
  const steps = examples.flatMap(({ jobs }) => Object.values(jobs).flatMap((job) => job.steps));
  const token = steps.find(({ uses }) => uses?.includes('create-github-app-token'));
  expect(Object.keys(token.with)).toContain('client-id');
});
