import { execa } from 'execa';
import { z } from 'zod';
import { describeSeconds } from '../../util/duration.js';
import { UsageError } from '../../util/errors.js';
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
  const { exitCode, stdout, stderr, timedOut } = await execute(run);
  const log = stderr.slice(-LOG_KEPT);
  run.signal.throwIfAborted();
  if (timedOut) {
    throw new Failure(`The agent did not finish in ${describeSeconds(run.timeoutMs / 1000)}.`, log);
  }
  if (exitCode !== 0) throw new Failure('The agent stopped with an error.', log);
  const found = decisionIn(stdout) ?? decisionIn(stdout.trim().split('\n').at(-1) ?? '');
  if (found) return { ...found, message: publishable(found.message, run.env) };
  throw new Failure('The agent gave no answer that I could read.', stdout.slice(-LOG_KEPT));
}

async function execute({ command, cwd, env, input, timeoutMs, signal }: AgentRun) {
  const [program = '', ...args] = command;
  const agent = execa(program, args, {
    cwd,
    env: { ...withoutTokens(env), PWD: cwd },
    extendEnv: false,
    input: JSON.stringify(input),
    timeout: timeoutMs,
    cancelSignal: signal,
    killSignal: 'SIGKILL',
    reject: false,
    // A process group, to kill as one. On Windows it would only open another console.
    detached: process.platform !== 'win32',
  });
  agent.once('exit', () => {
    if (agent.pid) killGroup(agent.pid);
    // A daemon that left the group may hold the pipes open for ever.
    const closePipes = () => [agent.stdout, agent.stderr].map((pipe) => pipe.destroy());
    setTimeout(closePipes, PIPE_GRACE_MS).unref();
  });
  const result = await agent;
  if (agent.pid !== undefined) return result;
  // The fault is in the set-up, so it must not use up everybody's requests as failures.
  throw new UsageError(`Cannot start the agent ${program} (${result.code}).`);
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // The group is gone already, or this is Windows, which has none.
  }
}

function decisionIn(text: string): Decision | undefined {
  try {
    return decision.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
