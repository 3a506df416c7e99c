import { expect, test } from 'vitest';
import { githubChecks } from '../../src/pipeline/doctor/github-checks.js';
import { gather } from '../../src/pipeline/gather.js';
import { typedError } from '../support/github/connection.js';
import { contextAt } from '../support/github/context.js';
import { startGitHub } from '../support/github/server.js';
import { MARCH } from '../support/github/stored.js';
import { pullFile } from '../support/pull-files.js';

const LINK = 'https://github.com/orgs/acme/sso?authorization_request=abc';

function refuse() {
  throw typedError('FORBIDDEN', 'Resource not accessible by personal access token');
}

async function troubles(server, options) {
  const pulls = [pullFile({ repo: 'acme/docs' }), pullFile()];
  const context = contextAt(await startGitHub({ pulls, ...server }));
  const checks = await githubChecks(context, options, ':memory:');
  return checks.filter(({ status }) => status !== 'ok');
}

test.each([MARCH, { org: 'acme' }])(
  'a token that cannot read commits fails for %o',
  async (scope) => {
    const noCommits = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
    const commits = ({ file }) => (file.repo === 'acme/shop' ? refuse() : noCommits);
    expect(await troubles({ resolvers: { PullRequest: { commits } } }, scope)).toMatchObject([
      {
        status: 'failed',
        message: expect.stringContaining('acme/shop'),
        hint: expect.stringContaining('contents'),
      },
    ]);
  },
);

test("a network's sign-in page is named as one", async () => {
  const [token] = await troubles({ fault: () => ({ body: '<html>Sign in</html>' }) }, MARCH);
  expect(token).toMatchObject({ status: 'failed', message: expect.stringContaining('web page') });
});

test('a token that cannot read issues gets a warning', async () => {
  expect(await troubles({ resolvers: { Repository: { issues: refuse } } }, MARCH)).toMatchObject([
    { status: 'warning', hint: expect.stringContaining('issues') },
  ]);
});

test.each([
  { body: { data: { q0: null }, errors: [{ type: 'FORBIDDEN', path: ['q0'], message: 'SAML' }] } },
  { body: { data: { q0: null }, errors: [{ type: 'NOT_FOUND', path: ['q0'], message: 'None' }] } },
  { status: 404, body: { message: 'Not Found' } },
])('a single sign-on refusal gives its link (%#)', async (reply) => {
  const fault = () => ({ ...reply, headers: { 'x-github-sso': `required; url=${LINK}` } });
  await expect(gather(contextAt(await startGitHub({ fault })), MARCH)).rejects.toMatchObject({
    hint: expect.stringContaining(LINK),
  });
});
