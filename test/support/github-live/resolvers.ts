import { connection, typedError } from '../github/connection.js';
import { findNode } from '../github/objects.js';
import { actor } from '../github/posts.js';
import { at, commit } from '../pull-files.js';

const EDITS = {
  editor: ({ data }) => data.editor && actor({ login: data.editor }),
  lastEditedAt: ({ data }) => data.editor && data.updated_at,
};

export const APP_IDS = { 'github-actions': 15368, circleci: 18001, buildkite: 18002 };
export const checkId = (index) => 2 ** 33 + index;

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
    timelineItems({ file, timelineItems }, args) {
      if (!args.itemTypes.includes('HEAD_REF_FORCE_PUSHED_EVENT')) return timelineItems(args);
      const event = (createdAt) => ({
        __typename: 'HeadRefForcePushedEvent',
        createdAt,
        afterCommit: null,
      });
      return connection(file.forcePushes ?? [], args, event);
    },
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
    checkSuites: file.tokenLacks ? forbidden : { nodes: (file.workflowRuns ?? []).map(suiteOfRun) },
    statusCheckRollup: rollup(
      oid === file.pull.head.sha ? (file.checks ?? []) : [],
      file.tokenLacks,
    ),
  };
}

function suiteOfRun({ name, event = 'pull_request', status = 'COMPLETED', conclusion, jobs = 0 }) {
  const workflowRun = { event, url: 'https://ci.example/run', workflow: { name } };
  return { status, conclusion, checkRuns: { totalCount: jobs }, workflowRun };
}

function baseRef({
  protectedChecks,
  rulesetChecks = [],
  boundTo = {},
  requiresWorkflows,
  isAdmin,
}) {
  const other = { parameters: requiresWorkflows ? { __typename: 'WorkflowsParameters' } : null };
  const rule = (context) => ({
    parameters: {
      __typename: 'RequiredStatusChecksParameters',
      requiredStatusChecks: [{ context, integrationId: APP_IDS[boundTo[context]] }],
    },
  });
  return {
    refUpdateRule:
      protectedChecks && !isAdmin ? { requiredStatusCheckContexts: protectedChecks } : null,
    rules: (args) => connection([other, ...rulesetChecks.map(rule)], args),
  };
}

function forbidden() {
  throw typedError('FORBIDDEN', 'Resource not accessible by integration');
}

function rollup(checks, tokenLacks) {
  const nodes = checks.map((check, index) => {
    const url = `https://ci.example/${index}`;
    if (check.context) {
      return { __typename: 'StatusContext', createdAt: at(index), targetUrl: url, ...check };
    }
    const run = { __typename: 'CheckRun', status: 'COMPLETED', conclusion: null, detailsUrl: url };
    return {
      ...run,
      startedAt: null,
      completedAt: null,
      databaseId: checkId(index),
      ...check,
      checkSuite: check.checkSuite ?? suiteOf(check, tokenLacks),
    };
  });
  if (nodes.length === 0) return null;
  const contexts = tokenLacks === 'checks' ? forbidden : (args) => connection(nodes, args);
  return { state: combinedState(nodes), contexts };
}

function suiteOf(
  { app = 'github-actions', workflow = 'CI', event = 'pull_request', suite },
  lacks,
) {
  const isActions = app === 'github-actions' && workflow !== null;
  const run = isActions
    ? { event, databaseId: suite, workflow: { databaseId: null, name: workflow } }
    : null;
  return {
    databaseId: suite,
    app: { slug: app, databaseId: APP_IDS[app] },
    workflowRun: lacks ? forbidden : run,
  };
}

function combinedState(nodes) {
  const states = nodes.map(({ state, conclusion }) => state ?? conclusion ?? 'PENDING');
  const unpassed = states.filter((state) => !['SUCCESS', 'NEUTRAL', 'SKIPPED'].includes(state));
  if (unpassed.length === 0) return 'SUCCESS';
  return unpassed.every((state) => state === 'PENDING') ? 'PENDING' : 'FAILURE';
}
