import { type ChildProcess, spawn } from 'node:child_process';
import { z } from 'zod';
import { MEGABYTE } from '../../files/read-text.js';
import { describeSeconds } from '../../util/duration.js';
import { systemCodeOf, UsageError } from '../../util/errors.js';
import type { Environment } from '../../workspace/context.js';
import { Failure } from './failure.js';
import { publishable, withoutTokens } from './secrets.js';

export interface AgentRun {
  command: string[];
  cwd: string;
  env: Environment;
  input: unknown;
  timeoutMs: number;
  signal: AbortSignal;
}

const decision = z.object({
  action: z.enum(['answer', 'question', 'commit']),
  message: z.string().regex(/[^\s\p{C}]/u),
});
type Decision = z.output<typeof decision>;

const LOG_KEPT = 2000;
const PIPE_GRACE_MS = 1000;

/** Runs the agent without a shell. Nothing that it started outlives it. */
export async function askAgent(run: AgentRun): Promise<Decision> {
  run.signal.throwIfAborted();
  const { code, stdout, log, timedOut } = await execute(run);
  run.signal.throwIfAborted();
  if (timedOut) {
    throw new Failure(`The agent did not finish in ${describeSeconds(run.timeoutMs / 1000)}.`, log);
  }
  if (code !== 0) throw new Failure('The agent stopped with an error.', log);
  const found = decisionIn(stdout) ?? decisionIn(stdout.trim().split('\n').at(-1) ?? '');
  if (found) return { ...found, message: publishable(found.message, run.env) };
  throw new Failure('The agent gave no answer that I could read.', stdout.slice(-LOG_KEPT));
}

interface Ending {
  code: number | null;
  stdout: string;
  log: string;
  timedOut: boolean;
}

function execute({ command, cwd, env, input, timeoutMs, signal }: AgentRun): Promise<Ending> {
  const [program = '', ...args] = command;
  const child = spawn(program, args, {
    cwd,
    env: { ...withoutTokens(env), PWD: cwd },
    // A process group, to kill as one. On Windows it would only open another console.
    detached: process.platform !== 'win32',
  });
  const ending: Ending = { code: null, stdout: '', log: '', timedOut: false };
  const stop = (): void => killGroup(child);
  const timer = setTimeout(() => {
    ending.timedOut = true;
    stop();
  }, timeoutMs);
  signal.addEventListener('abort', stop);

  child.stdout.setEncoding('utf8').on('data', (text) => {
    ending.stdout = (ending.stdout + text).slice(-MEGABYTE);
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    ending.log = (ending.log + text).slice(-LOG_KEPT);
  });
  child.stdin.on('error', () => {}).end(JSON.stringify(input));
  child.on('exit', () => {
    clearTimeout(timer);
    stop();
    // A daemon that left the group may hold the pipes open for ever.
    setTimeout(
      () => [child.stdout, child.stderr].map((pipe) => pipe.destroy()),
      PIPE_GRACE_MS,
    ).unref();
  });
  return new Promise<Ending>((resolve, reject) => {
    child.on('close', (code) => resolve({ ...ending, code }));
    // The fault is in the set-up, so it must not use up everybody's requests as failures.
    child.on('error', (cause) =>
      reject(
        new UsageError(`Cannot start the agent ${program} (${systemCodeOf(cause)}).`, { cause }),
      ),
    );
  }).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
  });
}

function killGroup(child: ChildProcess): void {
  try {
    if (child.pid) process.kill(-child.pid, 'SIGKILL');
  } catch {
    // The group is gone already, or this is Windows, which has none.
    child.kill('SIGKILL');
  }
}

function decisionIn(text: string): Decision | undefined {
  try {
    return decision.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
