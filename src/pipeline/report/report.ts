import { isComplete, type Missing, nothingMissing } from '../../gather/gather-result.js';
import { CODING_AGENT } from '../../judges/registry.js';
import type { Figures } from '../../mine/figures/figures.js';
import type { MineInput } from '../../mine/input.js';
import { mine } from '../../mine/mine.js';
import { unverifiedPulls } from '../../mine/verification.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import {
  describePeriod,
  type Period,
  previousPeriod,
  toTimestamp,
} from '../../workspace/period.js';
import { pendingPulls } from '../audit/audit.js';
import { warnOfCorrections } from '../audit/check-corrections.js';
import { readInstructionHistory, withFixDates } from '../instruction-history.js';
import type { ReportOptions } from '../options.js';
import { type PullKey, withPulls } from '../stored-pulls.js';
import { pinTaxonomy } from '../taxonomy/pin.js';
import { trackingFor } from '../tracking.js';
import { auditSamples, type SampledPulls } from './audit-samples.js';
import { type GatheredScope, gatherScope, isGathered } from './gather-scope.js';
import { narrowingOf } from './narrowing.js';
import { readPullHistory } from './pull-history.js';
import { parseReportOptions, type ReportRequest } from './request.js';
import { samplePulls } from './sample.js';
import { listVerifySample } from './verify.js';

export interface MinedReport {
  figures: Figures;
  missing: Missing;
  /** The baseline's among them. */
  failedAudits: MineInput['failedAudits'];
  /** The random sample of `--verify`, in the order to judge it in. */
  verifying: PullKey[];
  /** Those of it that the verifying judge failed on, or has yet to see. */
  unverified: MineInput['failedAudits'];
  /** Everything asked for was gathered, audited and verified. */
  isComplete: boolean;
}

export interface PendingAudits {
  /** Pass it back, so that a period that ends now does not move between calls. */
  period: Period;
  closed: number;
  sampled: number;
  /** Only with `--verify`: the size of its sample, and the PRs that it is drawn from. */
  verify?: { prs: number; of: number };
  /** What a coding agent has yet to audit: of that sample, else of the baseline's and this one. */
  pending: string[];
  missing: Missing;
}

type Sample = GatheredScope & SampledPulls;

/** A report from start to end: gathers its period and baseline, audits a sample of each, and mines. */
export async function mineReport(context: Context, options: ReportOptions): Promise<MinedReport> {
  const request = await parseReportOptions(context, options);
  const present = await sampleOf(context, request, await gatherScope(context, request));
  const baseline = await baselineSample(context, request, present);
  const { repos, period, missing } = present;
  const instructions = readInstructionHistory(context, repos);
  const taxonomy = withFixDates(await pinTaxonomy(context), instructions, repos);
  const tracking = await trackingFor(context, repos, taxonomy);

  announce(context, request, present, baseline);
  const { now, before, texts, verifying, verification } = await auditSamples(
    context,
    request,
    taxonomy,
    { present, baseline },
  );
  const audited = [...present.sampled, ...(baseline?.sampled ?? [])];
  const seen = await readPullHistory(context, present, audited, request.agents);
  const narrowing = await narrowingOf(context, request, { repos, agents: seen.agents });
  warnOfUnlistedBots(context, request, narrowing.otherAgents);
  warnOfIdleBots(context, request, seen.agents);
  const badCorrections = await warnOfCorrections(context);

  const isBaselineShort = baseline !== null && !isComplete(baseline.missing);
  const figures = mine({
    ...now,
    ...request.settings,
    history: seen.history,
    instructions,
    texts,
    scope: { repos, period, agents: request.agents, ...narrowing },
    samplePercent: request.samplePercent,
    missing,
    leftOut: request.leftOut,
    ungathered: countUngathered(present),
    notices: seen.notices,
    badCorrections,
    baseline: baseline && {
      ...before,
      period: baseline.period,
      incomplete: isBaselineShort,
    },
    taxonomy,
    tracking,
    verification,
    demo: context.workspace.isDemo,
    writtenAt: toTimestamp(context.now),
  });
  const failedAudits = [...now.failedAudits, ...before.failedAudits];
  const unverified = verification ? unverifiedPulls(verification) : [];
  const isWhole =
    isComplete(missing) && !isBaselineShort && failedAudits.length + unverified.length === 0;
  return { figures, missing, failedAudits, verifying, unverified, isComplete: isWhole };
}

/** Gathers and samples as a report does, and lists the work that is left for a coding agent. */
export async function listPending(
  context: Context,
  options: ReportOptions,
): Promise<PendingAudits> {
  const judge = options.judge ?? CODING_AGENT;
  const request = await parseReportOptions(context, { ...options, judge, existingOnly: true });
  const present = await sampleOf(context, request, await gatherScope(context, request));
  const { period, missing } = present;
  const counts = { period, closed: present.closed.length, sampled: present.sampled.length };
  const { verifier, agents } = request;
  if (verifier) {
    const { of, pulls } = await listVerifySample(context, present.sampled, { verifier, agents });
    const pending = pulls.filter(({ isJudged }) => !isJudged).map(formatPullRef);
    return { ...counts, verify: { prs: pulls.length, of }, pending, missing };
  }
  const baseline = await baselineSample(context, request, present);
  const sampled = [...present.sampled, ...(baseline?.sampled ?? [])];
  const pending = await withPulls(context, (pulls) =>
    pendingPulls(context, pulls, sampled, options),
  );
  return { ...counts, pending: pending.map(formatPullRef), missing };
}

async function sampleOf(
  context: Context,
  { samplePercent }: ReportRequest,
  scope: GatheredScope,
): Promise<Sample> {
  const closed = await withPulls(context, (pulls) => pulls.list(scope));
  return { ...scope, closed, sampled: samplePulls(closed, samplePercent) };
}

/** A baseline that was asked for is gathered. Otherwise the previous period serves, if it is stored. */
async function baselineSample(
  context: Context,
  request: ReportRequest,
  { repos, period: present }: Sample,
): Promise<Sample | null> {
  const choice = request.baseline ?? 'previous';
  if (choice === 'none' || repos.length === 0) return null;
  const period = choice === 'previous' ? previousPeriod(present) : choice;
  if (period.since >= period.until) return null;

  if (request.baseline !== undefined) {
    const sameRepos = { repos, org: null, host: null };
    const earlier = { ...request, choice: sameRepos, period, endsAt: 'until-option' as const };
    return sampleOf(context, request, await gatherScope(context, earlier));
  }
  if (!(await isGathered(context, { repos, period }))) return null;
  const stored = await sampleOf(context, request, { repos, period, missing: nothingMissing() });
  return stored.closed.length > 0 ? stored : null;
}

/** A missing PR may be stored in an older state, and is then counted already. */
function countUngathered({ missing, closed }: Sample): number {
  const stored = new Set(closed.map(formatPullRef));
  return missing.pulls.filter(({ pr }) => !stored.has(pr)).length;
}

/** Such as "auditing 36 of 178 PRs (20%)". */
function announce(
  { reporter }: Context,
  { options, samplePercent, verifier }: ReportRequest,
  present: Sample,
  baseline: Sample | null,
): void {
  const sizeOf = ({ closed, sampled }: Sample): string =>
    `${sampled.length.toLocaleString('en-US')} of ${counted(closed.length, 'PR')} (${samplePercent}%)`;
  const verb = options.existingOnly && !verifier ? 'using the audits of' : 'auditing';
  if (present.closed.length > 0) reporter.info(`${verb} ${sizeOf(present)}`);
  if (!baseline) return;
  reporter.info(`comparing with ${sizeOf(baseline)} from ${describePeriod(baseline.period)}`);
}

/** `--agent` leaves bots out on purpose, but the configuration may be older than a bot. */
function warnOfUnlistedBots(
  { reporter, workspace }: Context,
  { options }: ReportRequest,
  unlisted: string[] = [],
): void {
  if (options.agents?.length || unlisted.length === 0) return;
  reporter.warn(
    `These bots also reviewed, and what they caught does not count: ${unlisted.join(', ')}. ` +
      `To audit them, add them to "agents" in ${workspace.paths.config}.`,
  );
}

/** A bot that left no trace has no scorecard, so its price would otherwise go unmentioned. */
function warnOfIdleBots({ reporter }: Context, { settings }: ReportRequest, seen: string[]): void {
  const idle = [...(settings.costs?.keys() ?? [])].filter((id) => !seen.includes(id));
  if (idle.length === 0) return;
  reporter.warn(
    `These bots have a price under "costs", but ran on none of these PRs: ${idle.join(', ')}.`,
  );
}
