// The server's files as GraphQL objects. A key is a field: a value, or a function of its arguments.
import { connection, typedError } from './connection.js';
import { actor, issueComment, review, thread, threadsOf } from './posts.js';
import { byUpdate, findRepo, reposOf } from './repos.js';

const REACTIONS = { '+1': 'THUMBS_UP', '-1': 'THUMBS_DOWN' };

function notFound(what) {
  throw typedError('NOT_FOUND', `Could not resolve to ${what}.`);
}

export function root(github) {
  return {
    viewer: () => actor({ login: github.viewer }),
    repository({ owner, name }) {
      const repo = findRepo(github, `${owner}/${name}`);
      return repo ? repository(repo) : notFound(`a Repository with the name '${owner}/${name}'`);
    },
    repositoryOwner({ login }) {
      const repos = reposOf(github, login);
      const repositories = (args) => connection(repos, args, repository);
      return repos.length > 0 ? { __typename: 'Organization', login, repositories } : null;
    },
    node: ({ id }) => findNode(github, id) ?? notFound(`a node with the global id of '${id}'`),
  };
}

/** The PR or review thread that has this node id. */
export function findNode(github, id) {
  const pullFile = github.pulls.find((file) => file.pull.node_id === id);
  if (pullFile) return pullRequest(pullFile);
  for (const file of github.pulls) {
    const found = threadsOf(file).find((data) => data.id === id);
    if (found) return thread(file, found);
  }
  return undefined;
}

function repository(repo) {
  return {
    __typename: 'Repository',
    data: repo,
    databaseId: repo.id,
    nameWithOwner: repo.name,
    pullRequest({ number }) {
      const file = repo.pulls.find(({ pull }) => pull.number === number);
      return file ? pullRequest(file) : notFound(`a PullRequest with the number of ${number}`);
    },
    issues: (args) => connection([], args),
    pullRequests(args) {
      const files = repo.pulls.filter(({ pull }) => args.states?.includes(stateOf(pull)) ?? true);
      return connection(byUpdate(files, args.orderBy?.direction ?? 'asc'), args, pullRequest);
    },
  };
}

function stateOf(pull) {
  if (pull.state === 'open') return 'OPEN';
  return pull.merged_at ? 'MERGED' : 'CLOSED';
}

export function pullRequest(file) {
  const { pull } = file;
  const list = (items, wrap) => (args) => connection(items ?? [], args, (data) => wrap(file, data));
  const total = (key) => (file.files ?? []).reduce((lines, each) => lines + each[key], 0);
  // A test gives a dismissed review its `previous_state`, which only the timeline tells.
  const dismissed = file.reviews.filter((data) => data.previous_state);
  return {
    __typename: 'PullRequest',
    file,
    data: pull,
    id: pull.node_id,
    number: pull.number,
    url: pull.html_url,
    title: pull.title,
    body: pull.body ?? '',
    author: actor(pull.user),
    state: stateOf(pull),
    isDraft: pull.draft,
    headRefOid: pull.head.sha,
    headRefName: pull.head.ref,
    baseRefName: pull.base.ref,
    baseRefOid: pull.base.sha,
    isCrossRepository: pull.head.repo !== undefined && pull.head.repo?.full_name !== file.repo,
    authorAssociation: pull.author_association ?? 'MEMBER',
    additions: pull.additions ?? total('additions'),
    deletions: pull.deletions ?? total('deletions'),
    changedFiles: pull.changed_files ?? file.files?.length ?? 0,
    createdAt: pull.created_at,
    updatedAt: pull.updated_at,
    closedAt: pull.closed_at,
    labels: list(pull.labels, (_file, label) => label),
    reviews(args) {
      const chosen = file.reviews.filter(({ state }) => args.states?.includes(state) ?? true);
      return list(chosen, review)(args);
    },
    reviewThreads: (args) => list(threadsOf(file), thread)(args),
    comments: list(file.issue_comments, issueComment),
    commits: list(file.commits, pullCommit),
    files: list(file.files, (_file, { filename, ...sizes }) => ({ path: filename, ...sizes })),
    reactions: list(file.reactions, reaction),
    // `file.history` holds the other events, as GraphQL objects.
    timelineItems: (args) =>
      args.itemTypes.includes('REVIEW_DISMISSED_EVENT')
        ? list(dismissed, dismissal)(args)
        : connection(file.history ?? [], args),
  };
}

function pullCommit(file, data) {
  const { message, committer } = data.commit;
  return {
    file,
    data,
    commit: { file, data, oid: data.sha, message, committedDate: committer.date },
  };
}

// The schema types whoever reacts as a user, so an app keeps its `[bot]` here.
function reaction(_file, { content, user, created_at }) {
  return { content: REACTIONS[content] ?? content.toUpperCase(), user, createdAt: created_at };
}

function dismissal(file, data) {
  return {
    __typename: 'ReviewDismissedEvent',
    previousReviewState: data.previous_state,
    review: review(file, data),
  };
}
