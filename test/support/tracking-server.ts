import { connection, typedError } from './github/connection.js';
import { startGitHub } from './github/server.js';
import { pullFile } from './pull-files.js';

const SEARCH_CAP = 1000;

function node({ state, created_at, closed_at, labels, ...rest }) {
  return {
    ...rest,
    __typename: 'Issue',
    state: state.toUpperCase(),
    createdAt: created_at,
    closedAt: closed_at,
    labels: (args) => connection(labels, args, (name) => ({ name })),
  };
}

function issuesIn(github, repo) {
  return github.issues
    .filter((issue) => issue.repo === repo.toLowerCase())
    .sort((a, b) => a.created_at.localeCompare(b.created_at));
}

const Repository = {
  issues({ data }, args, github) {
    const found = issuesIn(github, data.name).filter(
      ({ labels }) => args.labels?.some((label) => labels.includes(label)) ?? true,
    );
    return connection(args.orderBy?.direction === 'DESC' ? found.reverse() : found, args, node);
  },
  issue({ data }, { number }, github) {
    const found = issuesIn(github, data.name).find((issue) => issue.number === number);
    if (!found) throw typedError('NOT_FOUND', `Could not resolve to an Issue numbered ${number}.`);
    return node(found);
  },
};

function search(_root, args, github) {
  if (!github.hasSearch) throw typedError('SERVICE_UNAVAILABLE');
  const [, repo, word, since] =
    /^repo:(\S+) is:issue (\w+) in:title created:>=(\S+) sort:created-asc$/.exec(args.query);
  const found = issuesIn(github, repo).filter(
    ({ title, created_at }) => title.toLowerCase().includes(word) && created_at >= since,
  );
  return connection(found.slice(0, SEARCH_CAP), args, node);
}

/** GitHub on loopback with `github.issues`, which a test may change. */
export function startTrackingServer(issues, { repos = ['acme/shop'], hasSearch = true } = {}) {
  const pulls = repos.map((repo) => pullFile({ repo }));
  return startGitHub({ pulls, issues, hasSearch, resolvers: { Repository, Query: { search } } });
}
