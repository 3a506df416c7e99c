import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openReport } from '../../src/pipeline/open/open.js';
import { botReview, person } from '../support/audit-cases.js';
import { workspaceWith } from '../support/audit-workspace.js';
import { runCli, startCli } from '../support/cli.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { pullFile } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';
import { reviewed, served } from './served.js';

/** `fetch` would not send a `Host` of our choosing. */
async function send(url, { body, ...options } = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

it('answers only its own pages, at its secret address', async () => {
  const { url, port, get, corrections } = await served();
  const { origin, pathname } = new URL(url);
  const [id] = await get('api/doubts');
  const body = JSON.stringify({ id, is: 'gap' });
  const write = (headers, to = url) => send(`${to}api/correct`, { method: 'POST', headers, body });
  const refused = await Promise.all([
    send(`${origin}/`),
    send(`${origin}${pathname.slice(0, -2)}/`),
    send(url, { headers: { host: `elsewhere.test:${port}` } }),
    send(url, { headers: { origin: 'http://elsewhere.test' } }),
    write({}),
    write({ origin: 'null' }),
    write({ origin: `http://127.0.0.1:${port + 1}` }),
    write({ host: `elsewhere.test:${port}`, origin: `http://elsewhere.test:${port}` }),
    write({ origin }, `${origin}/`),
  ]);
  expect(refused.map(({ status }) => status)).toEqual(refused.map(() => 403));
  expect(JSON.stringify(refused)).not.toContain(pathname.slice(1, -1));
  expect(corrections()).toEqual([]);

  expect(origin).toBe(`http://127.0.0.1:${port}`);
  expect((await send(url.slice(0, -1))).headers.location).toBe(pathname);
  expect((await send(url, { headers: { host: `localhost:${port}` } })).headers).toMatchObject({
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    'x-frame-options': 'DENY',
  });
  expect((await write({ origin })).status).toBe(200);
  expect(corrections()).toMatchObject([{ is: 'gap' }]);
});

it('refuses a request that is too large or makes no sense, and names the cause', async () => {
  const { url, post, corrections } = await served();
  const headers = { origin: new URL(url).origin };
  const raw = (more) => send(`${url}api/correct`, { method: 'POST', headers, ...more });
  expect(await raw({ headers: { ...headers, 'content-length': 2 ** 20 + 1 } })).toMatchObject({
    status: 413,
  });
  expect(await raw({ body: '{' })).toMatchObject({
    status: 422,
    text: expect.stringMatching(/JSON/),
  });
  const unknown = await post('api/correct', { id: 'acme/shop#1#discussion_r7', is: 'gap' });
  expect((await unknown.json()).error).toContain('has no comment');
  expect((await send(`${url}..%2Fpackage.json`)).status).toBe(404);
  expect(corrections()).toEqual([]);
});

it('names a port that is taken', async () => {
  const { port, context } = await served();
  await expect(openReport(context(), { port })).rejects.toThrow(/port \d+\. It is in use/);
});

it('says what to run first where nothing is gathered', async () => {
  await expect(openReport(contextAt(undefined))).rejects.toMatchObject({
    hint: expect.stringContaining('"reviewgap report"'),
  });
});

it('asks neither GitHub nor the judge of the configuration', async () => {
  const github = await startGitHub();
  const { dir } = await workspaceWith([reviewed()], { judge: 'llm' });
  const server = await openReport(contextAt(github, { dir }), { since: '2026-01-01' });
  onTestFinished(server.close);
  expect((await send(server.url)).text).toContain('acme/shop#1');
  expect(github.requests).toEqual([]);
});

it('shows what the last report covered, unless told otherwise', async () => {
  const closed = (repo, number, closed_at) =>
    pullFile({ repo, number, pull: { closed_at, merged_at: closed_at, updated_at: closed_at } });
  const pulls = [
    closed('acme/shop', 1, '2026-03-10T12:00:00Z'),
    closed('acme/shop', 2, '2026-04-10T12:00:00Z'),
    closed('acme/api', 3, '2026-03-10T12:00:00Z'),
  ];
  const [dir, from] = [scratchDir(), scratchDir({ 'pulls.json': JSON.stringify(pulls) })];
  await runCli(['gather', '--from', from, '--offline', '--dir', dir]);
  const march = ['--since', '2026-03-01', '--until', '2026-03-31', '--repo', 'acme/shop'];
  await runCli(['report', ...march, '--offline', '--dir', dir]);
  async function shown(options) {
    const server = await openReport(contextAt(undefined, { dir }), options);
    onTestFinished(server.close);
    const page = (await send(server.url)).text;
    return pulls
      .map(({ pull }) => pull)
      .filter((pull) => page.includes(pull.html_url))
      .map(({ number }) => number);
  }
  expect(await shown({})).toEqual([1]);
  expect(await shown({ repos: ['acme/api'] })).toEqual([3]);
  expect(await shown({ since: '2026-04-01', until: '2026-04-30' })).toEqual([2]);
});

it('queues only the doubts that would move a figure of this report', async () => {
  const doubt = person('Odd word {typo?}');
  const byBeta = [botReview('beta', ['Misspelt {typo}']), person('Odd word {typo?}')];
  const pulls = [[botReview('alpha', ['Misspelt {typo}']), doubt, person('{race}')], byBeta];
  const { get } = await served(
    pulls.map((posts) => posts.flat()),
    { agents: ['alpha'] },
  );
  expect(await get('api/doubts')).toEqual([`acme/shop#1#discussion_r${doubt.id}`]);
});

describe("a person's answers", () => {
  const answersTo = ({ evidence, digest }, point) => ({
    pr: evidence.pr,
    digest,
    comments: evidence.comments.map(({ id }) => ({ id, points: [point] })),
  });

  it('give verified figures from 20 PRs on, with no model', async () => {
    const pulls = Array.from({ length: 20 }, () => [...botReview('alpha', []), person('Thanks!')]);
    const { url, get, post, figures, corrections } = await served(pulls);
    for (let { next } = await get('api/sample'); next; { next } = await get('api/sample')) {
      const answers = answersTo(next, { is: 'gap', serious: true, topic: 'concurrency' });
      expect((await post('api/verify', answers)).status).toBe(200);
    }
    expect((await figures({ verify: 100, judge: 'person' })).verified).toMatchObject({
      ...{ judge: 'person', prs: 20, of: 20, too_few: false, agreement: { value: 0 } },
      ...{ gaps_per_pr: { value: 1 }, serious_gaps_per_pr: { value: 1 } },
      topics: [{ id: 'concurrency', value: 1 }],
    });
    expect((await send(url)).text).toContain('checked by a person');
    expect(corrections()).toEqual([]);
  });

  it('keep which bots raised the same problem, and are refused where they do not fit', async () => {
    const bots = ['alpha', 'beta'].flatMap((id) => botReview(id, ['Leaks {leak}']));
    const { get, post, current } = await served([[...bots, person('Neat')]]);
    const { next } = await get('api/sample');
    const refusalOf = async (answers) => (await (await post('api/verify', answers)).json()).error;
    expect(await refusalOf(answersTo(next, { is: 'matched' }))).toMatch(/names no agent finding/);
    expect(await refusalOf(answersTo(next, { is: 'gap', topic: 'x' }))).toMatch(
      /not one of the topics/,
    );
    expect(await refusalOf(answersTo(next, { is: 'repeat' }))).toMatch(/repeats no finding/);
    const answers = answersTo(next, { is: 'no-finding' });
    expect(await refusalOf({ ...answers, comments: [] })).toMatch(/has no answer/);
    expect(await refusalOf({ ...answers, digest: 'older' })).toMatch(/has changed since/);

    await post('api/verify', answers);
    const [{ judge, novel_findings }] = await current();
    expect([judge.name, ...novel_findings.map(({ shared_with }) => shared_with)]).toEqual([
      'person',
      ['beta'],
      ['alpha'],
    ]);
  });
});

// The stand-in for a browser is a shell script that `xdg-open` finds through BROWSER.
it.runIf(process.platform === 'linux')(
  'prints its address, shows it to a browser through a private file, and stops cleanly',
  async () => {
    const { dir } = await workspaceWith([reviewed()]);
    const bin = scratchDir({
      browser: '#!/bin/sh\necho "$1" > "$0.tmp" && mv "$0.tmp" "$0.given"\n',
    });
    chmodSync(join(bin, 'browser'), 0o755);
    const noDesktop = { DISPLAY: '', WAYLAND_DISPLAY: '', XDG_CURRENT_DESKTOP: 'X-Generic' };
    const env = { ...noDesktop, BROWSER: 'browser', PATH: bin + delimiter + process.env.PATH };
    const { child, done } = startCli(['open', '--json', '--offline', '--dir', dir], { env });
    onTestFinished(() => void child.kill());
    const given = () => readFileSync(join(bin, 'browser.given'), 'utf8').trim();
    const file = await vi.waitFor(given, { timeout: 50_000, interval: 100 });
    const [, url] = /url=([^"]+)/.exec(readFileSync(file, 'utf8'));
    expect(statSync(dirname(file)).mode & 0o077).toBe(0);
    expect((await send(url)).status).toBe(200);

    child.kill('SIGINT');
    const { code, json } = await done;
    expect([code, json(), existsSync(file)]).toEqual([
      0,
      { url, port: Number(new URL(url).port) },
      false,
    ]);
  },
);
