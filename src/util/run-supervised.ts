import { execa } from 'execa';
import { onExit } from 'signal-exit';
import { describeSeconds } from './duration.js';
import { UsageError } from './errors.js';

type ProgramEnvironment = Readonly<Record<string, string | undefined>>;

export interface ProgramCall {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  cwd: string;
  env: ProgramEnvironment;
  /** Standard input. */
  input?: string | undefined;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
}

export interface ProgramEnding {
  /** Null if it was killed. */
  exitCode: number | null;
  /** Null after exit 0. Otherwise the rest of a sentence, such as "exited with code 3". */
  failure: string | null;
  stdout: string;
  stderr: string;
}

const TOKEN_NAMES = /^(?:GH|GITHUB)_(?:ENTERPRISE_)?TOKEN$/i;
const TOKEN_SHAPES = /\b(?:gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,})/;
/** A shorter value, such as `x`, would be found in other variables by chance. */
const SHORTEST_TOKEN = 8;
const LARGEST_OUTPUT = 64 * 1024 * 1024;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const PIPE_GRACE_MS = 1000;

/**
 * Runs someone else's program with a timeout, without a shell and without the GitHub token.
 * Whatever it started ends with it, and with this process. A program that cannot be started at all
 * is a fault of the set-up, so that is thrown, with the code `cannot-start`.
 */
export async function runSupervised(call: ProgramCall): Promise<ProgramEnding> {
  call.signal?.throwIfAborted();
  const [program = '', ...args] = call.command;
  const child = execa(program, args, {
    cwd: call.cwd,
    env: { ...withoutGitHubToken(call.env), PWD: call.cwd },
    extendEnv: false,
    input: call.input ?? '',
    timeout: Math.min(call.timeoutMs, LONGEST_TIMER_MS),
    killSignal: 'SIGKILL',
    cancelSignal: call.signal,
    maxBuffer: LARGEST_OUTPUT,
    reject: false,
    // A process group, to kill as one. On Windows it would only open another console.
    detached: process.platform !== 'win32',
  });
  const stopWatching = onExit(() => killGroup(child.pid));
  child.on('exit', () => {
    killGroup(child.pid);
    // A daemon that left the group may hold the pipes open for ever.
    setTimeout(
      () => [child.stdout, child.stderr].map((pipe) => pipe.destroy()),
      PIPE_GRACE_MS,
    ).unref();
  });
  const result = await child;
  stopWatching();
  call.signal?.throwIfAborted();
  if (child.pid === undefined) {
    const why = result.code === 'ENOENT' ? 'it was not found' : (result.code ?? result.message);
    throw new UsageError(`Cannot start ${program}: ${why}.`, { code: 'cannot-start' });
  }
  const { exitCode = null, stdout, stderr } = result;
  return { exitCode, failure: failureOf(result, call.timeoutMs), stdout, stderr };
}

/** Also drops a copy of the token under another name, such as a workflow's `INPUT_TOKEN`. */
export function withoutGitHubToken(env: ProgramEnvironment): ProgramEnvironment {
  const entries = Object.entries(env);
  const tokens = entries
    .filter(([name]) => TOKEN_NAMES.test(name))
    .map(([, value = '']) => value.trim())
    .filter((token) => token.length >= SHORTEST_TOKEN);
  const holdsToken = (value: string): boolean =>
    TOKEN_SHAPES.test(value) || tokens.some((token) => value.includes(token));
  return Object.fromEntries(
    entries.filter(([name, value = '']) => !TOKEN_NAMES.test(name) && !holdsToken(value)),
  );
}

function failureOf(
  result: { timedOut: boolean; isMaxBuffer: boolean; signal?: string; exitCode?: number },
  timeoutMs: number,
): string | null {
  if (result.timedOut) return `did not finish in ${describeSeconds(timeoutMs / 1000)}`;
  if (result.isMaxBuffer) return 'printed more than 64 MB';
  if (result.signal) return `was killed by ${result.signal}`;
  return result.exitCode === 0 ? null : `exited with code ${result.exitCode}`;
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is gone already, or this is Windows, which has none.
  }
}
