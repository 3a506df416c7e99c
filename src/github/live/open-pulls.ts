import { z } from 'zod';
import type { GitHub } from '../client.js';
import { readAnswer } from '../read-answer.js';
import type { LivePull } from './live-pull.js';
import { repoPath } from './requests.js';

const listed = z.array(
  z.object({ number: z.int(), updated_at: z.string(), head: z.object({ ref: z.string() }) }),
);

export interface OpenPulls {
  pulls: { number: number; updated_at: string }[];
  etag: string | undefined;
}

const repository = z.object({
  default_branch: z.string().optional(),
  clone_url: z.string().optional(),
  ssh_url: z.string().optional(),
});
const branchAnswer = z.object({
  maintainer_can_modify: z.boolean().optional(),
  head: z.object({ ref: z.string(), repo: repository.nullish() }),
  base: z.object({ repo: repository.nullish() }),
});

/** The branch that a pull request comes from. */
export interface HeadBranch {
  name: string;
  /** Null if it was deleted. */
  repository: z.output<typeof repository> | null;
  maintainersMayEdit: boolean;
}

/** Newest activity first, so any activity changes the first page and with it the ETag. */
export async function listOpenPulls(
  { octokit }: GitHub,
  repo: string,
  earlier?: OpenPulls,
): Promise<OpenPulls> {
  const route = `GET ${repoPath(repo, 'pulls')}`;
  const query = { state: 'open', sort: 'updated', direction: 'desc', per_page: 100 };
  try {
    const headers = earlier?.etag ? { 'if-none-match': earlier.etag } : {};
    const first = await octokit.request(route, { ...query, headers });
    const next = /<([^<>]+)>;\s*rel="next"/.exec(first.headers.link ?? '')?.[1];
    const rest = next ? await octokit.paginate(`GET ${next}`) : [];
    const pulls = [...readAnswer(listed, first.data), ...readAnswer(listed, rest)];
    return { pulls, etag: first.headers.etag };
  } catch (error) {
    if (earlier && (error as { status?: number }).status === 304) return earlier;
    throw error;
  }
}

/** The numbers of the open pull requests that come from `owner`'s `branch`. */
export async function pullsFromBranch(
  { octokit }: GitHub,
  repo: string,
  { owner, branch }: { owner: string; branch: string },
): Promise<number[]> {
  const query = { state: 'open', head: `${owner}:${branch}`, per_page: 100 };
  const answer = await octokit.paginate(`GET ${repoPath(repo, 'pulls')}`, query);
  // GitHub drops a filter that it cannot read, and then lists them all.
  const pulls = readAnswer(listed, answer).filter(({ head }) => head.ref === branch);
  return pulls.map(({ number }) => number);
}

export async function readHeadBranch({ octokit }: GitHub, pull: LivePull): Promise<HeadBranch> {
  const { data } = await octokit.request(`GET ${repoPath(pull.repo, 'pulls', pull.number)}`);
  const { head, base, maintainer_can_modify = false } = readAnswer(branchAnswer, data);
  return {
    name: head.ref,
    repository: head.repo ?? (pull.is_fork ? null : (base.repo ?? null)),
    maintainersMayEdit: maintainer_can_modify,
  };
}
