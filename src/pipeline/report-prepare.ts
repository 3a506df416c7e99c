import { isComplete, type Missing } from '../gather/gather-result.js';
import { UsageError } from '../util/errors.js';
import { parseBaseline } from '../workspace/baseline.js';
import type { Context } from '../workspace/context.js';
import { type Period, parsePeriod, previousPeriod } from '../workspace/period.js';
import type { AuditOptions } from './audit/audit.js';
import { checkJudge } from './audit/choose-judge.js';
import { chosenAgents } from './audit/desk.js';
import type { NetworkOptions } from './gather.js';
import { gatherForReport, isGathered } from './gather-for-report.js';
import { parsePercent } from './sample.js';
import type { Scope } from './scope.js';

export interface ReportOptions extends NetworkOptions, AuditOptions {
  /** The percentage of PRs to audit. Default: 100. */
  sample?: number | string | undefined;
  /** `previous`, `none` or `FROM..TO`. Default: the previous period, if it is already stored. */
  baseline?: string | undefined;
}

/** What a report covers, all of it gathered as far as it can be. */
export interface Prepared {
  scope: Scope;
  missing: Missing;
  baseline: { period: Period; incomplete: boolean; isAsked: boolean } | null;
  agents: string[];
  percent: number;
}

export async function prepareReport(context: Context, options: ReportOptions): Promise<Prepared> {
  // A slip in any option should show before a long gather, not after it.
  const percent = parsePercent(options.sample ?? 100);
  const agents = chosenAgents(context, options.agents);
  if (options.baseline !== undefined) {
    const latestStart = options.since ?? (options.until === undefined ? '1h' : undefined);
    const period = parsePeriod({ since: latestStart, until: options.until }, context.now);
    parseBaseline(options.baseline, period, context.now);
  }
  const judge = options.existingOnly ? undefined : await checkJudge(context, options);
  if (judge?.ok === false) throw new UsageError(judge.message, { hint: judge.hint });

  const { scope, missing } = await gatherForReport(context, options);
  return { scope, missing, baseline: await baselineFor(context, scope, options), agents, percent };
}

async function baselineFor(
  context: Context,
  { repos, period }: Scope,
  { baseline, maxWait, refresh }: ReportOptions,
): Promise<Prepared['baseline']> {
  const isAsked = baseline !== undefined;
  const earlier = isAsked ? parseBaseline(baseline, period, context.now) : previousPeriod(period);
  if (!earlier || earlier.since >= earlier.until || repos.length === 0) return null;
  if (isAsked) {
    const { missing } = await gatherForReport(context, { repos, ...earlier, maxWait, refresh });
    return { period: earlier, incomplete: !isComplete(missing), isAsked };
  }
  const isStored = await isGathered(context, { repos, period: earlier });
  return isStored ? { period: earlier, incomplete: false, isAsked } : null;
}
