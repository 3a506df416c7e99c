import { devNull } from 'node:os';
import { execa } from 'execa';
import { ReviewgapError } from '../util/errors.js';
import { excerpt } from '../util/text.js';
import type { Environment } from '../workspace/context.js';

export interface Git {
  /** What the command prints. It throws if the command fails. */
  run(args: string[], input?: string | Uint8Array): Promise<string>;
  /** What the command prints, or null if it fails. */
  ask(args: string[], input?: string): Promise<string | null>;
  bytes(args: string[], input?: string): Promise<Buffer>;
}

/** Inside a git hook these are set, and would send every command to the hook's repository. */
const REPOSITORY_VARIABLES =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/;
const SETTINGS = [`core.hooksPath=${devNull}`, 'core.fsmonitor=false', 'core.quotePath=false'];
const TIMEOUT_MS = 30 * 60_000;
const LARGEST_OUTPUT = 500 * 1024 * 1024;

/** Git in one folder. It runs no hook and asks for no password. `extra` has the last word. */
export function gitAt(cwd: string, env: Environment, extra: Environment = {}): Git {
  const inherited = Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const own = { GIT_TERMINAL_PROMPT: '0', GIT_NO_REPLACE_OBJECTS: '1', LC_ALL: 'C' };

  async function bytes(args: string[], input: string | Uint8Array = ''): Promise<Buffer> {
    const result = await execa('git', [...SETTINGS.flatMap((each) => ['-c', each]), ...args], {
      cwd,
      env: { ...Object.fromEntries(inherited), ...own, ...extra },
      extendEnv: false,
      input,
      encoding: 'buffer',
      stripFinalNewline: false,
      timeout: TIMEOUT_MS,
      maxBuffer: LARGEST_OUTPUT,
      reject: false,
    });
    if (result.exitCode === 0) return Buffer.from(result.stdout);
    const said = Buffer.from(result.stderr ?? '').toString() || String(result.shortMessage);
    const withoutPasswords = said.replace(/(?<=:\/\/)[^\s/@]+@/g, '');
    throw new ReviewgapError(`git failed: ${excerpt(withoutPasswords, 400)}`, { code: 'git' });
  }

  const run: Git['run'] = async (args, input) => (await bytes(args, input)).toString().trimEnd();
  return { run, ask: (args, input) => run(args, input).catch(() => null), bytes };
}

/** The lines that a command printed. Null, from one that failed, has none. */
export function linesOf(output: string | null): string[] {
  return output ? output.split('\n') : [];
}

/** A path as git reads it from a list, so that no character in it has a meaning. */
export function quotedPath(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
