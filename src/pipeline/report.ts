import { isComplete, type Missing } from '../gather/gather-result.js';
import type { Figures } from '../mine/figures/figures.js';
import type { MineInput } from '../mine/input.js';
import { mine } from '../mine/mine.js';
import { formatPullRef } from '../model/pull-ref.js';
import type { Context } from '../workspace/context.js';
import { describePeriod, type Period, toTimestamp } from '../workspace/period.js';
import { pendingPulls } from './audit/audit.js';
import {
  type AuditedDraw,
  auditDraws,
  type Draw,
  describeDraw,
  drawFrom,
  lookOver,
} from './report-audits.js';
import { type Prepared, prepareReport, type ReportOptions } from './report-prepare.js';
import { openPulls, type StoredPulls } from './stored-pulls.js';
import { pinTaxonomy } from './taxonomy/pin.js';
import { trackingFor } from './tracking.js';

export interface Mined {
  figures: Figures;
  missing: Missing;
  /** The baseline's among them. */
  failedAudits: MineInput['failedAudits'];
  /** Everything asked for was gathered and audited. */
  isComplete: boolean;
}

export interface Pending {
  /** Pass it back, so that a period that ends now does not move between calls. */
  period: Period;
  closed: number;
  sampled: number;
  /** The sampled PRs, of the baseline too, that a coding agent has yet to audit. */
  pending: string[];
  missing: Missing;
}

/** Gathers, audits the sample and mines it. */
export async function mineScope(context: Context, options: ReportOptions): Promise<Mined> {
  const prepared = await prepareReport(context, options);
  const { scope, missing, baseline, agents, percent } = prepared;
  const taxonomy = pinTaxonomy(context);
  const tracking = await trackingFor(context, scope.repos, taxonomy);

  return withDraws(context, prepared, async (pulls, draws) => {
    announce(context, draws, prepared, options.existingOnly ? 'using the audits of' : 'auditing');
    const audited = await auditDraws(context, pulls, draws, { ...options, taxonomy });
    const [present, earlier] = audited as [AuditedDraw, AuditedDraw?];
    const seen = await lookOver(pulls, draws[0].closed);
    if (agents.length > 0 && !options.agents?.length) warnOfUnlisted(context, seen.agents, agents);
    const figures = mine({
      ...present,
      scope: { ...scope, agents },
      samplePercent: percent,
      missing,
      ungathered: countUngathered(missing, draws[0]),
      notices: seen.notices,
      baseline: baseline && earlier ? { ...baseline, ...earlier } : null,
      taxonomy,
      tracking,
      demo: context.workspace.isDemo,
      writtenAt: toTimestamp(context.now),
    });
    const failedAudits = audited.flatMap((each) => each.failedAudits);
    const isWhole = isComplete(missing) && !baseline?.incomplete && failedAudits.length === 0;
    return { figures, missing, failedAudits, isComplete: isWhole };
  });
}

/** Gathers, and lists the work that is left for a coding agent. */
export async function listPending(context: Context, options: ReportOptions): Promise<Pending> {
  const prepared = await prepareReport(context, { ...options, existingOnly: true });
  return withDraws(context, prepared, async (pulls, draws) => {
    const sampled = draws.flatMap((draw) => draw.sampled);
    const pending = await pendingPulls(context, pulls, sampled, options);
    return {
      period: prepared.scope.period,
      closed: draws[0].closed.length,
      sampled: draws[0].sampled.length,
      pending: pending.map(formatPullRef),
      missing: prepared.missing,
    };
  });
}

type Draws = [present: Draw] | [present: Draw, earlier: Draw];

async function withDraws<T>(
  context: Context,
  { scope, baseline, percent }: Prepared,
  work: (pulls: StoredPulls, draws: Draws) => Promise<T>,
): Promise<T> {
  const pulls = await openPulls(context);
  try {
    const present = await drawFrom(pulls, scope, percent);
    const earlier = baseline && (await drawFrom(pulls, { ...scope, ...baseline }, percent));
    const compares = earlier && (baseline.isAsked || earlier.closed.length > 0);
    return await work(pulls, compares ? [present, earlier] : [present]);
  } finally {
    await pulls.close();
  }
}

/** A missing PR may be stored in an older state, and is then counted already. */
function countUngathered({ pulls }: Missing, { closed }: Draw): number {
  const stored = new Set(closed.map(formatPullRef));
  return pulls.filter(({ pr }) => !stored.has(pr)).length;
}

function announce({ reporter }: Context, draws: Draws, { baseline }: Prepared, verb: string): void {
  const [present, earlier] = draws;
  if (present.closed.length > 0) reporter.info(`${verb} ${describeDraw(present)}`);
  if (!baseline || !earlier) return;
  reporter.info(`comparing with ${describeDraw(earlier)} from ${describePeriod(baseline.period)}`);
}

function warnOfUnlisted({ reporter, workspace }: Context, seen: string[], listed: string[]): void {
  const unlisted = seen.filter((id) => !listed.includes(id));
  if (unlisted.length === 0) return;
  reporter.warn(
    `These bots also reviewed, and what they caught does not count: ${unlisted.join(', ')}. ` +
      `To audit them, add them to "agents" in ${workspace.paths.config}.`,
  );
}
