import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { answerGraphql } from './graphql.js';
import { answerRest } from './rest.js';
import { SECONDARY_LIMIT, timeLimit } from './time-limit.js';

export const TOKEN = 'test-token-0123456789';

/**
 * GitHub on loopback, for the length of one test.
 *
 * - `pulls`: what `pullFile` makes. A test may change `github.pulls` and its files at any time.
 * - `renamed`: `{ 'old/name': 'new/name' }`. The repository keeps the id of its old name.
 * - `routes`: `{ 'GET /repos/:owner/:repo/x': ({ params, query, body, github }) => reply }`.
 * - `resolvers`: `{ PullRequest: { field: (source, args, github) => value }, Mutation: {…} }`.
 *   A source holds its `file`, and the REST object that it stands for as `data`.
 * - `queryMs`: the server time that each GraphQL query takes. A minute, which lasts `minuteMs`,
 *   allows a minute of it, and queries beyond that meet the secondary rate limit.
 * - `github.fault = (request, answer) => reply | undefined` sees each request first. Calling
 *   `answer()` lets the request take effect and gives the reply that it would have had.
 *
 * A reply is `{ status?, headers?, body? }`, or `'drop'` to close the connection.
 */
export async function startGitHub(options = {}) {
  const github = {
    pulls: [],
    renamed: {},
    routes: {},
    resolvers: {},
    viewer: 'token-owner',
    fault: undefined,
    queryMs: 0,
    ...options,
    timeLimit: timeLimit(options.minuteMs),
    requests: [],
    peakInFlight: 0,
  };
  let inFlight = 0;

  const server = createServer(async (incoming, outgoing) => {
    github.peakInFlight = Math.max(github.peakInFlight, ++inFlight);
    const reply = await replyTo(github, incoming).catch((error) => ({
      status: 422,
      body: { message: `The test server failed: ${error.stack}` },
    }));
    inFlight -= 1;
    if (reply === 'drop') outgoing.destroy();
    else send(outgoing, reply);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });

  const url = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(github, { url, env: { GITHUB_API_URL: url, GH_TOKEN: TOKEN } });
}

async function replyTo(github, incoming) {
  const url = new URL(incoming.url, github.url);
  const sent = await text(incoming);
  const request = {
    method: incoming.method,
    url,
    path: url.pathname.replace(/^\/api(\/v3)?/, ''),
    headers: incoming.headers,
    body: sent ? JSON.parse(sent) : {},
  };
  github.requests.push(request);
  const answer = () => answerAsGitHub(github, request);
  return (await github.fault?.(request, answer)) ?? answer();
}

function answerAsGitHub(github, request) {
  const { authorization } = request.headers;
  const isGraphql = ['/graphql', '/api/graphql'].includes(request.url.pathname);
  if (authorization ? !authorization.endsWith(` ${TOKEN}`) : isGraphql) {
    return { status: 401, body: { message: 'Bad credentials' } };
  }
  return isGraphql ? answerInTime(github, request) : answerRest(github, request);
}

async function answerInTime(github, request) {
  if (github.timeLimit.isSpent()) return SECONDARY_LIMIT;
  if (github.queryMs > 0) await sleep(github.queryMs);
  github.timeLimit.charge(github.queryMs);
  return answerGraphql(github, request);
}

function send(outgoing, { status = 200, headers = {}, body }) {
  const isText = typeof body === 'string';
  const type = isText ? 'text/html' : 'application/json; charset=utf-8';
  outgoing.writeHead(status, { 'content-type': type, ...headers });
  outgoing.end(isText ? body : JSON.stringify(body));
}
