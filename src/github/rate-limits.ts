import { z } from 'zod';
import type { GitHub } from './client.js';
import { GitHubError } from './github-error.js';
import { unlessMissing } from './live/requests.js';
import { readAnswer } from './read-answer.js';

const allowance = z.object({ limit: z.int(), remaining: z.int(), reset: z.int() });
const rateLimits = z.object({
  resources: z.object({ core: allowance, graphql: allowance.optional() }),
});

export type RateLimits = z.output<typeof rateLimits>['resources'];

/** It costs nothing, and proves the token. Null on a server that has turned rate limits off. */
export async function readRateLimits({ octokit, host }: GitHub): Promise<RateLimits | null> {
  const answer = await unlessMissing(octokit.request('GET /rate_limit'));
  if (!answer) return null;
  if (typeof answer.data !== 'string') return readAnswer(rateLimits, answer.data).resources;
  throw new GitHubError(
    'rejected',
    `${host.apiUrl} answered with a web page, not as GitHub's API.`,
    {
      hint: 'Check --api-url, and whether your network or proxy wants you to sign in.',
    },
  );
}
