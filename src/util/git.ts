import { execFile } from 'node:child_process';
import { ReviewgapError } from './errors.js';
import { outputOf } from './run-program.js';
import { excerpt } from './text.js';

type Variables = Readonly<NodeJS.ProcessEnv>;

interface GitCall {
  /** Standard input. */
  input?: string | Uint8Array;
  /** More variables, which have the last word. */
  env?: Variables;
  signal?: AbortSignal;
}

export interface Git {
  /** What the command prints, without the last line's end. It throws if the command fails. */
  run(args: string[], call?: GitCall): Promise<string>;
  /** The same, but null if the command fails. */
  ask(args: string[], call?: GitCall): Promise<string | null>;
  bytes(args: string[], call?: GitCall): Promise<Buffer>;
}

/** Inside a git hook these are set, and would send every command to the hook's repository. */
const REPOSITORY_VARIABLES =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/;
const OWN_VARIABLES = { GIT_TERMINAL_PROMPT: '0', GIT_NO_REPLACE_OBJECTS: '1', LC_ALL: 'C' };
const SETTINGS = [
  // A hook manager points these two at files of the checkout, which a pull request can change.
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'submodule.recurse=false',
  'core.quotePath=false',
].flatMap((setting) => ['-c', setting]);
const LIMITS = { timeout: 30 * 60_000, maxBuffer: 500 * 1024 * 1024 };

/** Git in one folder. It runs no hook and asks for no password. `always` is added to each call's `env`. */
export function gitAt(cwd: string, inherited: Variables, always: Variables = {}): Git {
  const shared = { ...variablesForGit(inherited), ...always };
  const bytes: Git['bytes'] = (args, { input = '', env, signal } = {}) =>
    new Promise((resolve, reject) => {
      const options = { ...LIMITS, cwd, env: { ...shared, ...env }, signal };
      const child = execFile(
        'git',
        [...SETTINGS, ...args],
        { ...options, encoding: 'buffer' },
        (error, stdout, stderr) =>
          error ? reject(gitFailure(String(stderr) || error.message)) : resolve(stdout),
      );
      // If git stops reading early, its exit code says why.
      child.stdin?.on('error', () => {}).end(input);
    });
  const run: Git['run'] = async (args, call) => String(await bytes(args, call)).trimEnd();
  return { run, ask: (args, call) => run(args, call).catch(() => null), bytes };
}

/** Asks git a quick question, and waits. The answer is empty if the command fails or git is missing. */
export function git(cwd: string, ...args: string[]): string {
  const env = variablesForGit(process.env);
  return outputOf('git', [...SETTINGS, ...args], { ...LIMITS, cwd, env }) ?? '';
}

/** The lines that a command printed. Null, from one that failed, has none. */
export function linesOf(output: string | null): string[] {
  return output ? output.split('\n') : [];
}

/** A path as git reads it from a list, so that no character in it has a meaning. */
export function quotedPath(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

function variablesForGit(env: Variables): Variables {
  const kept = Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  return { ...Object.fromEntries(kept), ...OWN_VARIABLES };
}

function gitFailure(said: string): ReviewgapError {
  // A remote's URL may hold a password.
  const shown = excerpt(said.replace(/(?<=:\/\/)[^\s/@]+@/g, ''), 400);
  return new ReviewgapError(`git failed: ${shown}`, { code: 'git' });
}
