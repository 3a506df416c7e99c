import { setTimeout as sleep } from 'node:timers/promises';
import { unique } from '../../util/collections.js';
import { parseSeconds } from '../../util/duration.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { parseCommitId } from '../commit-id.js';
import { openTarget, type Target, type TargetOptions } from '../target.js';
import { type Expectations, type GateResult, inspect, resultOf, unreadable } from './inspect.js';

interface GateOptions extends TargetOptions {
  head?: string | undefined;
  fingerprint?: string | undefined;
  ignoreCheck?: string[] | undefined;
  wait?: string | undefined;
}

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

/** Whether a pull request is ready. Only wrong usage throws: any other failure is `unknown`. */
export async function gate(context: Context, options: GateOptions): Promise<GateResult> {
  const expected = {
    head: parseCommitId(options.head, '--head'),
    fingerprint: parseFingerprint(options.fingerprint),
    ignoreChecks: options.ignoreCheck ?? [],
  };
  const deadline = Date.now() + parseSeconds(options.wait ?? 0, '--wait') * 1000;
  try {
    return await poll(context, await openTarget(context, options), expected, deadline);
  } catch (error) {
    return failedGate(error, options);
  }
}

export function failedGate(error: unknown, { pr }: TargetOptions): GateResult {
  if (error instanceof UsageError) throw error;
  return resultOf({ pr: pr ?? null }, [unreadable(error)]);
}

async function poll(
  { reporter }: Context,
  target: Target,
  expected: Expectations,
  deadline: number,
): Promise<GateResult> {
  let result = await inspect(target, expected);
  // A push while we wait makes the result stale.
  const pinned = { ...expected, head: result.head_sha ?? expected.head };
  let told = '';
  for (
    let pause = FIRST_PAUSE_MS;
    result.state === 'waiting' && Date.now() < deadline;
    pause *= 2
  ) {
    const causes = unique(result.blockers.map(({ code }) => code)).join(', ');
    if (causes !== told) reporter.info(`Waiting: ${causes}.`);
    told = causes;
    await sleep(Math.max(0, Math.min(pause, LONGEST_PAUSE_MS, deadline - Date.now())));
    result = await inspect(target, pinned);
  }
  return result;
}

function parseFingerprint(text: string | undefined): string | undefined {
  if (text?.trim() !== '') return text?.trim().toLowerCase();
  throw new UsageError('--fingerprint is empty.', {
    hint: 'Give the one that `reviewgap feedback --json` printed.',
  });
}
