import { messageOf } from '../../util/errors.js';
import type { Git } from '../../util/git.js';
import { excerpt } from '../../util/text.js';
import type { Environment } from '../../workspace/context.js';
import { TRAILER } from './branch.js';
import { TriggerFailure } from './failure.js';

export interface NewCommit {
  head: string;
  tree: string;
  message: string;
  triggerId: string;
  /** Signs the commit if git knows no name and address. */
  viewer: string;
}

const SUBJECT_LENGTH = 72;
// The folder itself is named when it is replaced by a link.
const WORKFLOWS = /^\.github(?:$|\/workflows(?:$|\/))/i;

/** Makes one new commit on the head. No ref moves. */
export async function recordCommit(git: Git, change: NewCommit): Promise<string> {
  const { head, tree } = change;
  const listing = await git.run([
    'diff-tree',
    '-r',
    '--name-only',
    '--no-renames',
    '-z',
    head,
    tree,
  ]);
  const paths = listing.split('\0').filter(Boolean);
  if (paths.length === 0)
    throw new TriggerFailure('The agent meant to commit, but changed no file.');
  if (paths.some((path) => WORKFLOWS.test(path))) {
    throw new TriggerFailure('I do not push changes under `.github/workflows/`.');
  }
  try {
    const signs = await git.run(['config', '--type=bool', '--default=false', 'commit.gpgSign']);
    const args = ['commit-tree', ...(signs === 'true' ? ['-S'] : []), '-p', head, tree];
    return await git.run(args, {
      input: commitMessage(change),
      env: await identity(git, change.viewer),
    });
  } catch (error) {
    throw new TriggerFailure('The change could not be committed.', messageOf(error));
  }
}

function commitMessage({ message, triggerId }: NewCommit): string {
  const [first = '', ...rest] = message.split('\n');
  const subject = excerpt(first, SUBJECT_LENGTH);
  const body = (subject === first ? rest.join('\n').trim() : message)
    // Git reads no trailer below such a line, taking it for the start of a patch.
    .replace(/^(?=---|# -+ >8)/gm, ' ');
  return `${[subject, body, `${TRAILER}: ${triggerId}`].filter(Boolean).join('\n\n')}\n`;
}

async function identity(git: Git, viewer: string): Promise<Environment> {
  if (await git.ask(['var', 'GIT_COMMITTER_IDENT'])) return {};
  const address = `${viewer}@users.noreply.github.com`;
  return {
    GIT_AUTHOR_NAME: viewer,
    GIT_AUTHOR_EMAIL: address,
    GIT_COMMITTER_NAME: viewer,
    GIT_COMMITTER_EMAIL: address,
  };
}
