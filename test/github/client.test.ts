import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectGitHub } from '../../src/github/client.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub, TOKEN } from '../support/github/server.js';
import { comment, pullFile } from '../support/pull-files.js';
import { scratchDir } from '../support/scratch.js';

const VIEWER = '{ viewer { login } }';
const ANSWER = { viewer: { login: 'token-owner' } };

/** A client whose first requests meet `faults`, one each. */
async function connectThrough(faults, options) {
  const server = await startGitHub({ fault: () => faults.shift() });
  const context = contextAt(server);
  return { server, context, github: connectGitHub(context, options) };
}

function spent(seconds) {
  const now = 1_000_000;
  return {
    date: new Date(now * 1000).toUTCString(),
    'x-ratelimit-remaining': 0,
    'x-ratelimit-limit': 5000,
    'x-ratelimit-reset': now + seconds,
  };
}

describe('hosts and tokens', () => {
  const connect = (env, apiUrl, host) =>
    connectGitHub({ ...contextAt(), offline: false, env: { PATH: '', ...env }, apiUrl }, { host });

  test.each([
    [undefined, null, 'https://api.github.com/graphql'],
    [undefined, 'github.com-work', 'https://api.github.com/graphql'],
    [undefined, 'acme.ghe.com', 'https://api.acme.ghe.com/graphql'],
    [undefined, 'git.example.com', 'https://git.example.com/api/graphql'],
    ['https://git.example.com/api/v3/', 'github.com', 'https://git.example.com/api/graphql'],
    ['https://api.acme.ghe.com', null, 'https://api.acme.ghe.com/graphql'],
  ])('API %s and a link to %s give %s', (apiUrl, host, graphqlUrl) => {
    expect(connect({}, apiUrl, host).host.graphqlUrl).toBe(graphqlUrl);
  });

  const both = { GH_TOKEN: 'a', GITHUB_TOKEN: 'b', GH_ENTERPRISE_TOKEN: 'c' };
  test.each([
    [both, undefined, null, 'GH_TOKEN'],
    [{ GH_TOKEN: ' ', GITHUB_TOKEN: 'b' }, undefined, null, 'GITHUB_TOKEN'],
    [{ GH_ENTERPRISE_TOKEN: 'c' }, undefined, null, null],
    [both, 'https://git.example.com/api/v3', null, 'GH_ENTERPRISE_TOKEN'],
    [{ ...both, GH_HOST: 'git.example.com' }, undefined, 'git.example.com', 'GH_ENTERPRISE_TOKEN'],
    [{ GH_TOKEN: 'a', GH_HOST: 'git.example.com' }, undefined, null, null],
    [both, undefined, 'git.example.com', null],
    [both, undefined, 'other.ghe.com', null],
    [both, undefined, 'github.com.example.com', null],
  ])('%o with API %s and a link to %s uses %s', (env, apiUrl, host, source) => {
    expect(connect(env, apiUrl, host).tokenSource).toBe(source);
  });

  test("asks gh for the host's stored login, and hides the environment's tokens from it", () => {
    const script = '#!/bin/sh\n[ "$4" = git.example.com ] && [ -z "$GH_TOKEN" ] && echo stored\n';
    const PATH = scratchDir({ gh: script });
    chmodSync(join(PATH, 'gh'), 0o755);
    expect(connect({ PATH, GH_TOKEN: 'a' }, undefined, 'git.example.com').tokenSource).toBe(
      '`gh auth token`',
    );
    expect(connect({ PATH }, undefined, 'other.example.com').tokenSource).toBeNull();
  });

  test.each(['git.example.com', 'ftp://example.com', 'https://me:secret@example.com'])(
    'refuses the API address %s',
    (apiUrl) => expect(() => connect({}, apiUrl)).toThrow(/^The address .* plain http\(s\) URL\.$/),
  );

  test('refuses a malformed token without quoting it', () => {
    expect(() => connect({ GH_TOKEN: 'secret\nline' })).toThrow(
      /^The token from GH_TOKEN holds a space or an unusual character\.$/,
    );
  });

  test('refuses to connect offline', () => {
    expect(() => connectGitHub(contextAt())).toThrow('--offline forbids');
  });

  test('names a refused token, and does not try it again', async () => {
    const server = await startGitHub();
    const github = connectGitHub(contextAt(server, { env: { GITHUB_TOKEN: 'expired' } }));
    await expect(github.query(VIEWER)).rejects.toThrow('refused the token from GITHUB_TOKEN');
    expect(server.requests).toHaveLength(1);
  });

  test('hides a token that the server repeats', async () => {
    const { github } = await connectThrough([{ status: 400, body: { message: `No ${TOKEN}` } }]);
    await expect(github.query(VIEWER)).rejects.toThrow('answered 400: No [token]');
  });

  test('does not follow a Link header to another server', async () => {
    const other = await startGitHub();
    const { github } = await connectThrough([
      { headers: { link: `<${other.url}/next>; rel="next"` }, body: [] },
    ]);
    await expect(github.octokit.paginate('GET /user/repos')).rejects.toThrow('another host');
    expect(other.requests).toEqual([]);
  });

  test('reaches both APIs of an Enterprise Server', async () => {
    const issue_comments = Array.from({ length: 35 }, () => comment('reviewer-a', 'Hello'));
    const server = await startGitHub({ pulls: [pullFile({ issue_comments })] });
    const github = connectGitHub(contextAt(server, { apiUrl: `${server.url}/api/v3` }));
    expect(await github.query(VIEWER)).toEqual(ANSWER);
    expect(await github.octokit.paginate('GET /repos/acme/shop/issues/1/comments')).toHaveLength(
      35,
    );
    expect(server.requests.map(({ url }) => url.pathname.split('/')[2])).toEqual([
      'graphql',
      'v3',
      'v3',
    ]);
  });
});

describe('faults', () => {
  test.each([
    ['a 502', { status: 502, body: '<h1>Bad Gateway</h1>' }],
    ['a dropped connection', 'drop'],
    ['a cut-off answer', { body: '{"data": {"vie' }],
    ['part of an answer', { body: { data: {}, errors: [{ type: 'RESOURCE_LIMITS_EXCEEDED' }] } }],
  ])('repeats a query after %s, but never a mutation', async (_name, fault) => {
    const { github } = await connectThrough([fault, fault]);
    await expect(github.mutate(VIEWER)).rejects.toMatchObject({ name: 'GitHubError' });
    expect(github.usage().requests).toBe(1);
    expect(await github.query(VIEWER)).toEqual(ANSWER);
    expect(github.usage().requests).toBe(3);
  });

  test('repeats a REST read, but never a post', async () => {
    const { github } = await connectThrough(['drop', 'drop']);
    await expect(github.octokit.request('POST /user')).rejects.toMatchObject({
      code: 'unavailable',
    });
    expect((await github.octokit.request('GET /user')).data.login).toBe('token-owner');
    expect(github.usage().requests).toBe(3);
  });

  test.each([
    ['hourly', { headers: spent(1), body: { errors: [{ type: 'RATE_LIMITED' }] } }],
    ['hourly', { headers: spent(1), body: { errors: [{ type: 'RATE_LIMIT' }] } }],
    ['hourly', { status: 403, headers: spent(1), body: { message: 'API rate limit exceeded' } }],
    ['secondary', { status: 429, headers: { 'retry-after': 1 }, body: {} }],
  ])('waits out a limit (%s, case %#) with a countdown', async (kind, fault) => {
    const { github, context } = await connectThrough([fault]);
    expect(await github.query(VIEWER)).toEqual(ANSWER);
    expect(context.said[0]).toBe(`Waiting 1s for GitHub's ${kind} rate limit to lift`);
  });

  test.each([
    [{ status: 403, headers: spent(1800), body: {} }, 'hourly rate limit lasts another 30m 0s'],
    [
      { status: 403, body: { message: 'A secondary rate limit' } },
      'secondary rate limit lasts another 1m 0s',
    ],
  ])('gives up at once on a limit longer than it may wait (%#)', async (fault, message) => {
    const { github } = await connectThrough([fault], { maxWaitSeconds: 30 });
    await expect(github.query(VIEWER)).rejects.toThrow(message);
  });

  test('adds up the waits of a limit that never lifts', async () => {
    const server = await startGitHub({
      fault: () => ({ status: 429, headers: { 'retry-after': 0 } }),
    });
    const github = connectGitHub(contextAt(server), { maxWaitSeconds: 1 });
    await expect(github.query(VIEWER)).rejects.toMatchObject({ code: 'rate-limited' });
    expect(server.requests).toHaveLength(2);
  });

  test('tells where to authorise single sign-on, without waiting', async () => {
    const headers = { 'x-github-sso': 'required; url=https://github.com/orgs/acme/sso' };
    const { github } = await connectThrough([{ status: 403, headers, body: {} }]);
    await expect(github.query(VIEWER)).rejects.toMatchObject({
      code: 'forbidden',
      hint: expect.stringContaining('https://github.com/orgs/acme/sso'),
    });
  });

  test('the test server refuses a query that the schema does not allow', async () => {
    const { github } = await connectThrough([]);
    await expect(github.query('{ viewer { nickname } }')).rejects.toThrow('Cannot query field');
  });
});
