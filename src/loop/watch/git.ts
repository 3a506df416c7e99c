import { execa } from 'execa';
import { ReviewgapError } from '../../util/errors.js';
import { excerpt } from '../../util/text.js';
import type { Environment } from '../../workspace/context.js';

interface GitOptions {
  input?: string;
  env?: Environment;
  signal?: AbortSignal;
}

/** Runs git and gives its output, trimmed. */
export type RunGit = (args: string[], options?: GitOptions) => Promise<string>;

const SETTINGS = [
  // A hook manager points these at files of the checkout, which a pull request can change.
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  // A file left out of a sparse checkout would be recorded as deleted.
  'core.sparseCheckout=false',
  'submodule.recurse=false',
].flatMap((setting) => ['-c', setting]);

const TIMEOUT_MS = 10 * 60_000;

export function gitIn(cwd: string, env: Environment): RunGit {
  return async (args, { input = '', env: more, signal } = {}) => {
    const { failed, stdout, stderr, shortMessage } = await execa('git', [...SETTINGS, ...args], {
      cwd,
      env: { ...env, ...more, GIT_TERMINAL_PROMPT: '0' },
      extendEnv: false,
      input,
      timeout: TIMEOUT_MS,
      reject: false,
      ...(signal && { cancelSignal: signal }),
    });
    if (!failed) return stdout.trim();
    // A remote's URL may hold a password.
    const said = (stderr || shortMessage || '').replace(/(?<=:\/\/)[^\s/@]+@/g, '');
    throw new ReviewgapError(`git ${args[0]} failed: ${excerpt(said, 400)}`);
  };
}
