import { withHumanFindings } from '../classify/human-findings.js';
import type { ClassifiedPull } from '../model/classified-pull.js';
import type { PullLocation } from '../model/pull-ref.js';
import type { Context } from '../workspace/context.js';
import { ensurePull } from './gather.js';
import { withPulls } from './stored-pulls.js';

/** The stored PR, so that it shows what audits read. An open or unknown one is gathered first. */
export function classifiedPull(context: Context, ref: PullLocation): Promise<ClassifiedPull> {
  return withPulls(context, async (pulls) => {
    const stored = await pulls.classified(ref);
    if (stored?.closed_at) return withHumanFindings(stored);
    const gathered = await pulls.classified(await ensurePull(context, ref));
    return withHumanFindings(gathered as ClassifiedPull);
  });
}
