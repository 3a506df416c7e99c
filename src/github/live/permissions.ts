import { z } from 'zod';
import type { Actor } from '../../model/pull-record.js';
import type { GitHub } from '../client.js';
import { GitHubError, isFault } from '../github-error.js';
import { readAnswer } from '../read-answer.js';
import { repoPath } from './requests.js';

/** Whether an account has write access or more. Throws if GitHub will not say. */
export type Trust = (account: Actor) => Promise<boolean>;

const WRITING = ['admin', 'maintain', 'write'] as const;
const answer = z.object({ permission: z.enum([...WRITING, 'triage', 'read', 'none']) });

/**
 * Asks once for each account. `author_association` is no substitute: it shows a maintainer whose
 * membership is private as an outsider, and a member with no access as a member.
 */
export function trustIn(github: GitHub, repo: string): Trust {
  const known = new Map<string, boolean>();
  return async ({ login, is_bot }) => {
    if (is_bot || login === 'ghost') return false;
    const trusted = known.get(login) ?? (await canWrite(github, repo, login));
    known.set(login, trusted);
    return trusted;
  };
}

async function canWrite(github: GitHub, repo: string, login: string): Promise<boolean> {
  try {
    const path = repoPath(repo, 'collaborators', login, 'permission');
    const { permission } = readAnswer(answer, (await github.octokit.request(`GET ${path}`)).data);
    return WRITING.some((level) => level === permission);
  } catch (error) {
    if (isFault(error, 'not-found')) return false;
    if (!isFault(error, 'forbidden')) throw error;
    throw new GitHubError('forbidden', `Cannot tell who may write to ${repo}. ${error.message}`, {
      hint: 'GitHub tells that only to an account with write access. Use such a token.',
    });
  }
}
