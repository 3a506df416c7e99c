import { createHash } from 'node:crypto';
import { byUpdate, findRepo, reposOf } from './repos.js';

export const NOT_FOUND = { status: 404, body: { message: 'Not Found' } };

const ROUTES = {
  'GET /user': ({ github }) => ({ body: { login: github.viewer, id: 1, type: 'User' } }),
  'GET /users/:owner/repos': (call) => {
    const repos = reposOf(call.github, call.params.owner);
    return repos.length > 0 ? page(call, repos.map(repository)) : NOT_FOUND;
  },
  'GET /repos/:owner/:repo': withRepo((_call, repo) => ({ body: repository(repo) })),
  'GET /repos/:owner/:repo/pulls': withRepo((call, repo) => {
    const { state = 'open', direction = 'asc' } = call.query;
    const files = repo.pulls.filter(({ pull }) => state === 'all' || pull.state === state);
    return page(
      call,
      byUpdate(files, direction).map((file) => pullOf(file, repo)),
    );
  }),
  'GET /repos/:owner/:repo/pulls/:number': withPull((_call, file, repo) => ({
    body: pullOf(file, repo),
  })),
  'GET /repos/:owner/:repo/pulls/:number/reviews': listOf('reviews'),
  'GET /repos/:owner/:repo/pulls/:number/comments': listOf('review_comments'),
  'GET /repos/:owner/:repo/pulls/:number/commits': listOf('commits'),
  'GET /repos/:owner/:repo/pulls/:number/files': listOf('files'),
  'GET /repos/:owner/:repo/issues/:number/comments': listOf('issue_comments'),
};

export async function answerRest(github, request) {
  const routes = [...Object.entries(github.routes), ...Object.entries(ROUTES)];
  for (const [route, handler] of routes) {
    const pattern = new RegExp(`^${route.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`);
    const match = pattern.exec(`${request.method} ${request.path}`);
    if (!match) continue;
    const query = Object.fromEntries(request.url.searchParams);
    const reply = await handler({ ...request, github, params: { ...match.groups }, query });
    return request.method === 'GET' && reply.body && !reply.status
      ? withEtag(request, reply)
      : reply;
  }
  return NOT_FOUND;
}

/** One page of a list, with its `Link` header. */
export function page({ url, query }, items) {
  const size = Math.min(Number(query.per_page ?? 30), 100);
  const number = Number(query.page ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', number + 1);
  return {
    headers: number * size < items.length ? { link: `<${next}>; rel="next"` } : {},
    body: items.slice((number - 1) * size, number * size),
  };
}

/** Makes a route's handler from `(call, repo) => reply`. */
export function withRepo(handler) {
  return (call) => {
    const repo = findRepo(call.github, `${call.params.owner}/${call.params.repo}`);
    return repo ? handler(call, repo) : NOT_FOUND;
  };
}

/** Makes a route's handler from `(call, file, repo) => reply`. */
export function withPull(handler) {
  return withRepo((call, repo) => {
    const file = repo.pulls.find(({ pull }) => pull.number === Number(call.params.number));
    return file ? handler(call, file, repo) : NOT_FOUND;
  });
}

function listOf(list) {
  return withPull((call, file) => page(call, file[list] ?? []));
}

function repository({ id, name }) {
  return { id, full_name: name };
}

function pullOf({ pull }, repo) {
  return { ...pull, base: { ...pull.base, repo: repository(repo) } };
}

function withEtag(request, reply) {
  const etag = `W/"${createHash('sha256').update(JSON.stringify(reply.body)).digest('hex')}"`;
  if (request.headers['if-none-match'] === etag) return { status: 304, headers: { etag } };
  return { ...reply, headers: { etag, ...reply.headers } };
}
