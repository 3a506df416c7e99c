import { execFile } from 'node:child_process';
import { ReviewgapError } from '../../util/errors.js';
import { excerpt } from '../../util/text.js';
import type { Environment } from '../../workspace/context.js';

interface GitOptions {
  input?: string;
  env?: Environment;
  signal?: AbortSignal;
}

/** Runs git and gives its output, trimmed. */
export type Git = (args: string[], options?: GitOptions) => Promise<string>;

const SETTINGS = [
  // A hook manager points these at files of the checkout, which a pull request can change.
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  // A file left out of a sparse checkout would be recorded as deleted.
  'core.sparseCheckout=false',
  'submodule.recurse=false',
].flatMap((setting) => ['-c', setting]);

const TIMEOUT_MS = 10 * 60_000;
const LARGEST_OUTPUT = 64 * 1024 * 1024;

export function gitIn(cwd: string, env: Environment): Git {
  return (args, options = {}) =>
    new Promise((resolve, reject) => {
      const how = {
        cwd,
        env: { ...env, ...options.env, GIT_TERMINAL_PROMPT: '0' },
        signal: options.signal,
        timeout: TIMEOUT_MS,
        maxBuffer: LARGEST_OUTPUT,
      };
      const child = execFile('git', [...SETTINGS, ...args], how, (error, stdout, stderr) => {
        if (!error) return resolve(stdout.trim());
        const said = (stderr || error.message).replace(/(?<=:\/\/)[^\s/@]+@/g, '');
        reject(new ReviewgapError(`git ${args[0]} failed: ${excerpt(said, 400)}`));
      });
      child.stdin?.on('error', () => {}).end(options.input);
    });
}
