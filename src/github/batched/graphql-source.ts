import { z } from 'zod';
import { GitHubError } from '../github-error.js';
import type { Graphql } from '../graphql.js';
import type { ListedPull, PullPage, PullSource, RepoIdentity } from '../pull-source.js';
import { readAnswer } from '../read-answer.js';
import { type Ask, createBatcher, LARGEST_BATCH, QUERIES_IN_FLIGHT } from './batcher.js';
import { fetchPull } from './fetch-pull.js';
import { literal, nextCursor, PAGE_INFO, pageOf, pageSize } from './lists.js';
import { pullState, STATE_FIELDS } from './pull-fields.js';
import { recordFromGraphql } from './record-from-graphql.js';

const PULLS_LISTED_AT_ONCE = 1000;

const OWNER_REPOS = `query ($owner: String!, $after: String) {
  repositoryOwner(login: $owner) {
    repositories(first: 100, after: $after, ownerAffiliations: [OWNER], orderBy: { field: NAME, direction: ASC }) {
      ${PAGE_INFO} nodes { nameWithOwner }
    }
  }
}`;

const ownerRepos = z.object({
  repositoryOwner: z
    .object({ repositories: pageOf(z.object({ nameWithOwner: z.string() })) })
    .nullable(),
});
const repository = z.object({ databaseId: z.int(), nameWithOwner: z.string() });
const repoWithPage = repository.extend({ pullRequests: pageOf(pullState) });
const repoWithPull = repository.extend({ pullRequest: pullState });

/** Lists and fetches in batches that span repositories. */
export function graphqlSource(github: Graphql): PullSource {
  const ask = createBatcher(github);
  return {
    name: 'graphql',
    // Full batches in flight, as many waiting, and as many being saved.
    concurrency: 3 * QUERIES_IN_FLIGHT * LARGEST_BATCH,
    reposOf: (owner) => reposOf(github, owner),
    pages: (repo) => pagesOf(ask, repo),
    async find({ repo, number }) {
      const field = selectRepo(repo, `pullRequest(number: ${number}) { ${STATE_FIELDS} }`);
      const found = readAnswer(repoWithPull, await ask(() => ({ field })));
      return { repo: identityOf(found), pull: listed(ask, found.nameWithOwner, found.pullRequest) };
    },
  };
}

async function reposOf(github: Graphql, owner: string): Promise<string[]> {
  const names: string[] = [];
  for (let after: string | null | undefined = null; after !== undefined; ) {
    const found = readAnswer(ownerRepos, await github.query(OWNER_REPOS, { owner, after }));
    const page = found.repositoryOwner?.repositories;
    if (!page) throw new GitHubError('not-found', `There is no ${owner}.`);
    names.push(...page.nodes.map(({ nameWithOwner }) => nameWithOwner));
    after = nextCursor(page, after);
  }
  return names;
}

async function* pagesOf(ask: Ask, repo: string): AsyncGenerator<PullPage> {
  for (let cursor: string | null | undefined = null; cursor !== undefined; ) {
    const after = literal(cursor);
    const answer = await ask(({ light, batchLength }) => {
      const first = Math.min(pageSize(light), Math.floor(PULLS_LISTED_AT_ONCE / batchLength));
      const list = `pullRequests(first: ${first}, after: ${after}, orderBy: { field: UPDATED_AT, direction: DESC })`;
      return { field: selectRepo(repo, `${list} { ${PAGE_INFO} nodes { ${STATE_FIELDS} } }`) };
    });
    const found = readAnswer(repoWithPage, answer);
    const pulls = found.pullRequests.nodes.map((pull) => listed(ask, found.nameWithOwner, pull));
    yield { repo: identityOf(found), pulls };
    cursor = nextCursor(found.pullRequests, cursor);
  }
}

function selectRepo(repo: string, fields: string): string {
  const [owner, name] = repo.split('/').map((part) => literal(part));
  return `repository(owner: ${owner}, name: ${name}) { databaseId nameWithOwner ${fields} }`;
}

function identityOf({ nameWithOwner, databaseId }: z.output<typeof repository>): RepoIdentity {
  return { name: nameWithOwner, github_id: databaseId };
}

function listed(ask: Ask, repo: string, pull: z.output<typeof pullState>): ListedPull {
  const { id, number, state, updatedAt, closedAt, headRefOid } = pull;
  return {
    number,
    updated_at: updatedAt,
    closed_at: state === 'OPEN' ? null : closedAt,
    head_sha: headRefOid,
    fetch: async () => recordFromGraphql(repo, await fetchPull(ask, id)),
  };
}
