import { z } from 'zod';
import type { GitHub } from '../client.js';
import { readAnswer } from '../read-answer.js';
import { timestamp } from '../rest-schemas.js';
import type { LivePull } from './live-pull.js';
import { onPull, PULL_VARIABLES, pullVariables, readPullAnswer } from './requests.js';

const commit = z.looseObject({ oid: z.string() });
const lastListed = z.object({
  commits: z.object({ nodes: z.array(z.object({ commit }).nullable()) }),
});

/**
 * Asks for `fields` of the pull request's head commit, in a query called `name`. The last commit
 * that GitHub lists is not always the head, and then the head is asked for by its id.
 */
export async function queryHeadCommit(
  github: GitHub,
  pull: LivePull,
  name: string,
  fields: string,
): Promise<unknown> {
  const { number, ...repository } = pullVariables(pull);
  const listed = `query ${name}(${PULL_VARIABLES}) {
    ${onPull(`commits(last: 1) { nodes { commit { oid ${fields} } } }`)}
  }`;
  const answer = await github.query(listed, { ...repository, number });
  const last = readPullAnswer(lastListed, answer).commits.nodes[0]?.commit;
  if (last?.oid === pull.head_sha) return last;

  const byId = `query ${name}($owner: String!, $name: String!, $head: GitObjectID!) {
    repository(owner: $owner, name: $name) { object(oid: $head) { oid ... on Commit { ${fields} } } }
  }`;
  const object = commit.extend({ oid: z.literal(pull.head_sha) });
  const found = await github.query(byId, { ...repository, head: pull.head_sha });
  return readAnswer(z.object({ repository: z.object({ object }) }), found).repository.object;
}

const FORCE_PUSH_QUERY = `query LiveForcePush(${PULL_VARIABLES}) {
  ${onPull(`timelineItems(last: 1, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT]) {
    nodes { ... on HeadRefForcePushedEvent { createdAt } }
  }`)}
}`;
const forcePushes = z.object({
  timelineItems: z.object({ nodes: z.array(z.object({ createdAt: timestamp.optional() })) }),
});

/**
 * The earliest time, in milliseconds, at which anyone can have seen the head: when it was committed,
 * or the last force push if that is later. A commit made at 09:00 may be pushed only at 09:30.
 */
export async function readHeadSince(github: GitHub, pull: LivePull): Promise<number> {
  const listed = pull.commits.find(({ sha }) => sha === pull.head_sha);
  const committedAt = listed?.committed_at ?? (await readCommitDate(github, pull));
  const pushedAt = pull.force_pushes
    ? pull.force_pushes.at(-1)?.pushed_at
    : await readLastForcePush(github, pull);
  return Math.max(Date.parse(committedAt), Date.parse(pushedAt ?? committedAt));
}

async function readCommitDate(github: GitHub, pull: LivePull): Promise<string> {
  const answer = await queryHeadCommit(github, pull, 'LiveCommitDate', 'committedDate');
  return readAnswer(z.object({ committedDate: timestamp }), answer).committedDate;
}

/** For a history that is too long for the record. */
async function readLastForcePush(github: GitHub, pull: LivePull): Promise<string | undefined> {
  const answer = await github.query(FORCE_PUSH_QUERY, pullVariables(pull));
  return readPullAnswer(forcePushes, answer).timelineItems.nodes[0]?.createdAt;
}
