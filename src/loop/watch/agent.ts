import { z } from 'zod';
import { type ProgramCall, runSupervised } from '../../util/run-supervised.js';
import { TriggerFailure } from './failure.js';
import { publishable } from './secrets.js';

const decision = z.object({
  action: z.enum(['answer', 'question', 'commit']),
  message: z.string().regex(/[^\s\p{C}]/u),
});
type AgentDecision = z.output<typeof decision>;

const LOG_KEPT = 2000;

export async function askAgent(call: ProgramCall): Promise<AgentDecision> {
  const { exitCode, failure, stdout, stderr } = await runSupervised(call);
  if (failure !== null) {
    const ending = exitCode ? 'stopped with an error' : failure;
    throw new TriggerFailure(`The agent ${ending}.`, stderr.slice(-LOG_KEPT));
  }
  const found = decisionIn(stdout) ?? decisionIn(stdout.trim().split('\n').at(-1) ?? '');
  if (found) return { ...found, message: publishable(found.message, call.env) };
  throw new TriggerFailure('The agent gave no answer that I could read.', stdout.slice(-LOG_KEPT));
}

function decisionIn(text: string): AgentDecision | undefined {
  try {
    return decision.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
