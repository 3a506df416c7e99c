import { connection, typedError } from '../github/connection.js';
import { findNode } from '../github/objects.js';
import { actor } from '../github/posts.js';
import { at, commit } from '../pull-files.js';

const EDITS = {
  editor: ({ data }) => data.editor && actor({ login: data.editor }),
  lastEditedAt: ({ data }) => data.editor && data.updated_at,
};

export const RESOLVERS = {
  IssueComment: EDITS,
  PullRequestReview: EDITS,
  PullRequestReviewComment: EDITS,
  PullRequestReviewThread: {
    viewerCanResolve: ({ data }) => !data.isResolved && (data.canResolve ?? true),
  },
  PullRequest: {
    isCrossRepository: ({ file }) => Boolean(file.fork),
    mergeable: ({ file }) => file.merge?.mergeable ?? 'MERGEABLE',
    mergeStateStatus: ({ file }) => file.merge?.mergeStateStatus ?? 'CLEAN',
    reviewDecision: ({ file }) => file.merge?.reviewDecision,
    baseRef: ({ file }) => baseRef(file.merge ?? {}),
    commits({ file }, args) {
      const earlier = (file.commits ?? []).map(({ sha }) => sha);
      const ids = file.listedCommits ?? [...new Set([...earlier, file.pull.head.sha])];
      return connection(ids, args, (oid) => oid && { commit: commitOf(file, oid) });
    },
  },
  Repository: { object: ({ data }, { oid }) => commitOf(data.pulls[0], oid) },
  Mutation: {
    resolveReviewThread(_root, { input }, github) {
      const thread = findNode(github, input.threadId);
      if (!thread) throw typedError('NOT_FOUND');
      const { file, data } = thread;
      const others = (file.review_threads ?? []).filter((t) => t.comment_ids[0] !== data.root);
      const state = { comment_ids: [data.root], isOutdated: data.isOutdated, isResolved: true };
      file.review_threads = [...others, state];
      return { thread: findNode(github, input.threadId) };
    },
  },
};

function commitOf(file, oid) {
  const { commit: data } = file.commits?.find(({ sha }) => sha === oid) ?? commit(oid);
  return {
    __typename: 'Commit',
    oid,
    message: data.message,
    committedDate: data.committer.date,
    statusCheckRollup: rollup(oid === file.pull.head.sha ? (file.checks ?? []) : []),
  };
}

function baseRef({ protectedChecks, rulesetChecks = [] }) {
  const rule = (context) => ({
    parameters: {
      __typename: 'RequiredStatusChecksParameters',
      requiredStatusChecks: [{ context }],
    },
  });
  return {
    refUpdateRule: protectedChecks && { requiredStatusCheckContexts: protectedChecks },
    rules: (args) => connection([{ parameters: null }, ...rulesetChecks.map(rule)], args),
  };
}

function rollup(checks) {
  const run = { __typename: 'CheckRun', status: 'COMPLETED', conclusion: null };
  const nodes = checks.map((check, index) => {
    const url = `https://ci.example/${index}`;
    return check.context
      ? { __typename: 'StatusContext', createdAt: at(index), targetUrl: url, ...check }
      : { ...run, databaseId: 2 ** 33 + index, detailsUrl: url, ...check };
  });
  return nodes.length > 0 ? { contexts: (args) => connection(nodes, args) } : null;
}
