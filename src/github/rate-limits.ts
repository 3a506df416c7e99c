import { z } from 'zod';
import type { GitHub } from './client.js';
import { isFault } from './github-error.js';
import { readAnswer } from './read-answer.js';

const allowance = z.object({ limit: z.int(), remaining: z.int(), reset: z.int() });
const rateLimits = z.object({
  resources: z.object({ core: allowance, graphql: allowance.optional() }),
});

export type RateLimits = z.output<typeof rateLimits>['resources'];

/** It costs nothing, and proves the token. Null on a server that has turned rate limits off. */
export async function readRateLimits({ octokit }: GitHub): Promise<RateLimits | null> {
  try {
    return readAnswer(rateLimits, (await octokit.request('GET /rate_limit')).data).resources;
  } catch (error) {
    if (isFault(error, 'not-found')) return null;
    throw error;
  }
}
