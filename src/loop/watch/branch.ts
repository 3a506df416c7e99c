import type { LivePull } from '../../github/live/live-pull.js';
import type { HeadBranch } from '../../github/live/open-pulls.js';
import { ReviewgapError } from '../../util/errors.js';
import { shortId } from '../commit-id.js';
import type { Clone } from './clone.js';
import { TriggerFailure } from './failure.js';

export const TRAILER = 'Reviewgap-Trigger';

/** A ref of our own, so that none of the user's branches or tracking refs moves. */
const FETCHED = 'refs/reviewgap/watch';
const COMMITS_SEARCHED = 1000;

interface BranchState {
  head: string;
  /** The commit that already answers the trigger. */
  made: string | undefined;
}

/** A pull request's branch, where it lives. */
export interface Branch {
  /** Fetches it, and looks for the trigger's trailer. */
  look(triggerId: string): Promise<BranchState>;
  /** Throws a `TriggerFailure` if the watcher may never push to it. */
  refuseProtected(): void;
  /** Never forced: git refuses it unless the branch only moves forward. */
  push(commit: string): Promise<void>;
}

export function branchOf(
  clone: Clone,
  pull: LivePull,
  head: HeadBranch,
  signal: AbortSignal,
): Branch {
  const { git } = clone;
  const remote = pull.is_fork ? forkUrl(clone, head) : clone.remote.name;
  const ref = `refs/heads/${head.name}`;
  const format = `--format=%H %(trailers:key=${TRAILER},valueonly,separator=%x20)`;
  // The pull request's head may later be rewritten, but the first look has to find it.
  let isConfirmed = false;

  return {
    async look(triggerId) {
      const flags = ['--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--refmap='];
      await git.run(['fetch', ...flags, '--', remote, `+${ref}:${FETCHED}`], { signal });
      const log = await git.run([
        'log',
        '--no-show-signature',
        `-${COMMITS_SEARCHED}`,
        format,
        FETCHED,
        '--',
      ]);
      const commits = log.split('\n').map((line) => line.trim().split(' '));
      isConfirmed ||= commits.some(([id]) => id === pull.head_sha);
      if (!isConfirmed) {
        throw new ReviewgapError(
          `The branch ${head.name} lacks the head, ${shortId(pull.head_sha)}.`,
        );
      }
      const made = commits.find(([, ...triggers]) => triggers.includes(triggerId))?.[0];
      return { head: await git.run(['rev-parse', FETCHED]), made };
    },
    refuseProtected() {
      if ((head.repository?.default_branch ?? head.name) === head.name) {
        throw new TriggerFailure("I do not push to a repository's default branch.");
      }
      if (pull.is_fork && !head.maintainersMayEdit) {
        throw new TriggerFailure(
          'I cannot push, because this pull request lets no maintainer edit it.',
        );
      }
    },
    async push(commit) {
      const flags = ['--no-verify', '--no-follow-tags', '--recurse-submodules=no'];
      // Pushed by name, the tracking ref would move, and the user's next --force-with-lease would
      // take our commit for one that they had seen.
      const url = pull.is_fork
        ? remote
        : await git.run(['remote', 'get-url', '--push', '--', remote]);
      await git.run(['push', ...flags, '--', url, `${commit}:${ref}`], { signal });
    },
  };
}

/** By the protocol that the user's own remote has, since that is what their credentials are for. */
function forkUrl({ remote }: Clone, { repository }: HeadBranch): string {
  const usesSsh = /^(?:ssh:\/\/|[^/:]+@[^/:]+:)/.test(remote.url);
  const url = (usesSsh && repository?.ssh_url) || repository?.clone_url;
  if (url) return url;
  throw new TriggerFailure('The fork that this pull request came from is gone.');
}
