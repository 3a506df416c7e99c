import type { ClassifySettings } from '../classify/classify-pull.js';
import { connectGitHub, type GitHub } from '../github/client.js';
import { pullsFromBranch } from '../github/live/open-pulls.js';
import { trustIn } from '../github/live/permissions.js';
import { readLivePull } from '../github/live/read-pull.js';
import { type PullLocation, type PullRef, parseFragment, parsePullRef } from '../model/pull-ref.js';
import { locateRepo, type RepoLocation } from '../model/repo-name.js';
import { UsageError } from '../util/errors.js';
import { git } from '../util/git.js';
import { defaultConfig } from '../workspace/config.js';
import type { Context } from '../workspace/context.js';
import { checkoutRepo } from '../workspace/git-remote.js';
import { type Discussion, discussionOf } from './discussion.js';

/** How the user names a pull request. */
export interface TargetOptions {
  /** A URL, `owner/repo#N` or a number, with or without a fragment, or an item's id. Default: the branch's. */
  pr?: string | undefined;
  /** Set if the user named the workspace. One that was merely found may be a fork's. */
  dir?: string | undefined;
}

export interface Target {
  github: GitHub;
  ref: PullLocation;
  /** Reads the pull request afresh. */
  read(): Promise<Discussion>;
}

const IN_THIS_CHECKOUT = /^(?:#?(\d+))?(#\D.*)?$/;
const NAME_IT = 'Name the pull request by its URL, or as owner/repo#123.';

export async function openTarget(context: Context, options: TargetOptions): Promise<Target> {
  const { github, ref } = await locate(context, options.pr);
  return {
    github,
    ref,
    async read() {
      const pull = await readLivePull(github, ref);
      const settings = settingsFor(context, pull.is_fork && options.dir === undefined);
      return discussionOf(pull, settings, trustIn(github, pull.repo));
    },
  };
}

/** A fork's configuration could call a reviewer a machine, or its own author a review bot. */
function settingsFor({ workspace }: Context, mayBeForks: boolean): ClassifySettings {
  return mayBeForks ? defaultConfig() : workspace.config;
}

async function locate(
  context: Context,
  text: string | undefined,
): Promise<Pick<Target, 'github' | 'ref'>> {
  const given = text?.trim() ?? '';
  // An item's id alone, such as `discussion_r1`, is a fragment of this branch's pull request.
  const name = parseFragment(given) ? `#${given}` : given;
  // An unset variable in a script must not pass for "this branch's".
  const local = text !== undefined && name === '' ? null : IN_THIS_CHECKOUT.exec(name);
  if (!local) {
    const ref = parsePullRef(text ?? '');
    return { ref, github: connectGitHub(context, { host: ref.host }) };
  }
  const [, number, fragment = ''] = local;
  const checkout = checkoutRepo(context.cwd);
  if (!checkout) {
    throw new UsageError('This folder is not a checkout of a GitHub repository.', {
      hint: NAME_IT,
    });
  }
  const github = connectGitHub(context, { host: checkout.host });
  const found = number ?? (await pullOfBranch(github, checkout, context.cwd)).number;
  return { github, ref: parsePullRef(`${checkout.repo}#${found}${fragment}`) };
}

async function pullOfBranch(github: GitHub, { repo }: RepoLocation, cwd: string): Promise<PullRef> {
  const branch = git(cwd, 'branch', '--show-current');
  if (!branch) throw new UsageError('No branch is checked out here.', { hint: NAME_IT });

  // The branch that this one tracks is no guide: it is often the base, with a PR of its own.
  const remote = git(cwd, 'config', '--get', `branch.${branch}.remote`);
  const source = locateRepo(git(cwd, 'config', '--get', `remote.${remote}.url`) || remote);
  const [owner = ''] = (source?.host ? source.repo : repo).split('/');
  const [number, ...others] = await pullsFromBranch(github, repo, { owner, branch });
  if (number !== undefined && others.length === 0) return { repo, number };
  const count =
    number === undefined ? 'no open pull request' : `${others.length + 1} open pull requests`;
  throw new UsageError(`The branch ${branch} has ${count} in ${repo}.`, { hint: NAME_IT });
}
