import { startGitHub } from '../github/server.js';
import { pullFile } from '../pull-files.js';
import { RESOLVERS } from './resolvers.js';
import { ROUTES } from './routes.js';

export const PULL_URL = 'https://github.com/acme/shop/pull/1';

/**
 * An open PR by `pr-author`. Beside what `pullFile` takes:
 *
 * - `checks`: `{ name, status?, conclusion?, app?, workflow?, event?, suite?, wasRerun? }` for a check
 *   run, `{ context, state }` for a status. `tokenLacks`: `checks` or `actions`.
 * - `workflowRuns`: `{ name, event?, status?, conclusion?, jobs? }`, oldest first.
 * - `merge`: `mergeable`, `mergeStateStatus`, `reviewDecision`, `protectedChecks`, `rulesetChecks`,
 *   `boundTo` (`{ check: app }`), `requiresWorkflows`, and `isAdmin` if the protection does not bind the viewer.
 * - `forcePushes`: their times. `listedCommits`: the ids that GitHub lists, which may hold a null.
 * - `contents`: the files at the head, by path. `renames`: `{ old: new }` since any older commit.
 * - `fork`: the repository that it comes from. `editor` on a post: who last edited it.
 */
export function openPull({ pull = {}, ...parts } = {}) {
  return pullFile({ pull: { state: 'open', closed_at: null, merged_at: null, ...pull }, ...parts });
}

/**
 * The test server with what an open PR needs: merge state, checks, contents, permissions and writes.
 * `permissions` is by login; others have write access, unless the login starts with `outsider`.
 */
export async function startLiveGitHub(file = openPull(), options = {}) {
  const github = await startGitHub({
    pulls: [file],
    routes: { ...ROUTES },
    resolvers: RESOLVERS,
    permissions: {},
    ...options,
  });
  return Object.assign(github, { file });
}

/** A request's name: its GraphQL operation, `Page` for the batcher's queries, or else its method. */
export function stepOf({ method, body }) {
  if (!body.query) return method;
  return /^\s*(?:query|mutation) (\w+)/.exec(body.query)?.[1] ?? 'Page';
}

/** The names of the requests that could have changed something. */
export function writesTo(github) {
  const writes = github.requests.filter(({ method, body }) =>
    body.query ? body.query.startsWith('mutation') : method !== 'GET',
  );
  return writes.map(stepOf);
}

/** Hands the requests of one name to `act(answer, count, request)`, which may give a reply. */
export function onStep(github, step, act) {
  const earlier = github.fault;
  let count = 0;
  github.fault = (request, answer) =>
    stepOf(request) === step ? act(answer, ++count, request) : earlier?.(request, answer);
}

/** What has been posted through the API. */
export function postedTo({ file }) {
  return [...file.review_comments, ...file.issue_comments].filter((post) => post.posted);
}

export function isResolved({ file }, root) {
  return Boolean(file.review_threads?.find((t) => t.comment_ids[0] === root.id)?.isResolved);
}
