import { z } from 'zod';
import type { GitHub } from './client.js';
import { isFault } from './github-error.js';
import { repoPath } from './live/requests.js';
import { readAnswer } from './read-answer.js';

const viewer = z.object({ viewer: z.object({ login: z.string() }) });
const issue = z.object({
  number: z.int(),
  html_url: z.string(),
  body: z.string().nullish(),
  user: z.object({ login: z.string() }).nullish(),
  pull_request: z.unknown().optional(),
});
export type OwnIssue = z.output<typeof issue>;

export interface IssueFields {
  title?: string;
  body?: string;
  state?: 'open' | 'closed';
}

/** The issues that the token's account opened, closed ones too, oldest first. */
export async function listOwnIssues(github: GitHub, repo: string): Promise<OwnIssue[]> {
  // REST's `/user` refuses the token of a job or an App.
  const { login } = readAnswer(viewer, await github.query('query { viewer { login } }')).viewer;
  const query = { creator: login, state: 'all', per_page: 100 };
  const listed = await github.octokit.paginate(`GET ${repoPath(repo, 'issues')}`, query);
  return readAnswer(z.array(issue), listed)
    .filter(({ user, pull_request }) => user?.login === login && !pull_request)
    .sort((a, b) => a.number - b.number);
}

export function createIssue(github: GitHub, repo: string, fields: IssueFields): Promise<OwnIssue> {
  return write(github, `POST ${repoPath(repo, 'issues')}`, fields);
}

export function editIssue(
  github: GitHub,
  repo: string,
  { number }: OwnIssue,
  fields: IssueFields,
): Promise<OwnIssue> {
  return write(github, `PATCH ${repoPath(repo, 'issues', number)}`, fields);
}

/** Only a write that a rate limit refused is known to have done nothing, so only that is repeated. */
async function write({ octokit }: GitHub, route: string, fields: IssueFields): Promise<OwnIssue> {
  const send = () => octokit.request(route, { ...fields });
  const { data } = await send().catch((error) =>
    isFault(error, 'held-back') ? send() : Promise.reject(error),
  );
  return readAnswer(issue, data);
}
