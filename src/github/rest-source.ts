import type { Octokit } from '@octokit/rest';
import { z } from 'zod';
import type { PullRecord } from '../model/pull-record.js';
import { isRepoName } from '../model/repo-name.js';
import { isFault } from './github-error.js';
import type { ListedPull, PullPage, PullSource, RepoIdentity } from './pull-source.js';
import { readAnswer } from './read-answer.js';
import { recordFromRest } from './record-from-rest.js';
import { baseBranch, restBundle, restPull, timestamp } from './rest-schemas.js';

export const REST_REQUESTS_A_PULL = 5;
const DIFF_TOO_LARGE = /diff is taking too long to generate/;

const repository = z
  .object({ id: z.int(), full_name: z.string().refine(isRepoName) })
  .transform(({ id, full_name }): RepoIdentity => ({ name: full_name, github_id: id }));
const listedPull = restPull.extend({
  updated_at: timestamp,
  base: baseBranch.extend({ repo: repository }),
});

/** The slow way, for when there is no token. It tells no thread state, dismissals or reactions. */
export function restSource(octokit: Octokit): PullSource {
  return {
    name: 'rest',
    concurrency: 2,
    async reposOf(owner) {
      const repos = await octokit.paginate('GET /users/{username}/repos', {
        username: owner,
        per_page: 100,
      });
      return readAnswer(z.array(repository), repos).map(({ name }) => name);
    },
    pages: (repo, etag) => pagesOf(octokit, repo, etag),
    async find({ repo, number }) {
      const { data } = await octokit.request(`GET /repos/${repo}/pulls/${number}`);
      const pull = readAnswer(listedPull, data);
      return { repo: pull.base.repo, pull: listed(octokit, pull) };
    },
  };
}

async function* pagesOf(octokit: Octokit, name: string, etag?: string): AsyncGenerator<PullPage> {
  const pages = octokit.paginate.iterator(`GET /repos/${name}/pulls`, {
    state: 'all',
    sort: 'updated',
    direction: 'desc',
    per_page: 100,
    headers: etag ? { 'if-none-match': etag } : {},
  });
  let repo: RepoIdentity | undefined;
  try {
    for await (const { data, headers } of pages) {
      const pulls = readAnswer(z.array(listedPull), data);
      repo ??=
        pulls[0]?.base.repo ??
        readAnswer(repository, (await octokit.request(`GET /repos/${name}`)).data);
      yield { repo, pulls: pulls.map((pull) => listed(octokit, pull)), etag: headers.etag };
    }
  } catch (error) {
    if (repo || (error as { status?: number }).status !== 304) throw error;
  }
}

function listed(octokit: Octokit, pull: z.output<typeof listedPull>): ListedPull {
  return {
    number: pull.number,
    updated_at: pull.updated_at,
    closed_at: pull.state === 'open' ? null : (pull.closed_at ?? pull.merged_at ?? null),
    head_sha: pull.head.sha,
    fetch: () => fetchPull(octokit, pull),
  };
}

async function fetchPull(octokit: Octokit, pull: z.output<typeof listedPull>): Promise<PullRecord> {
  const repo = pull.base.repo.name;
  const all = (kind: string, list: string) =>
    octokit.paginate(`GET /repos/${repo}/${kind}/${pull.number}/${list}`, { per_page: 100 });
  const bundle = {
    repo,
    pull,
    reviews: await all('pulls', 'reviews'),
    review_comments: await all('pulls', 'comments'),
    issue_comments: await all('issues', 'comments'),
    commits: await all('pulls', 'commits'),
    files: await all('pulls', 'files').catch(nullIfDiffIsTooLarge),
  };
  return recordFromRest(readAnswer(restBundle, bundle));
}

function nullIfDiffIsTooLarge(error: unknown): null {
  if (isFault(error, 'rejected', 'unavailable') && DIFF_TOO_LARGE.test(error.message)) return null;
  throw error;
}
