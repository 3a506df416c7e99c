import { completeAudit } from '../../audit/audit-pull.js';
import { DEFAULT_JUDGE, judgeKind } from '../../judges/registry.js';
import { type AuditDigest, isCompared } from '../../mine/digest.js';
import type { MineInput } from '../../mine/input.js';
import { digestAudit } from '../../mine/pulls/digest-audit.js';
import { type PullTexts, textsOf } from '../../mine/pulls/pull-texts.js';
import { caveatsBetween } from '../../mine/trend/caveats.js';
import { isSampled, type Verification } from '../../mine/verification.js';
import { formatPullRef, parsePullRef } from '../../model/pull-ref.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import type { Context } from '../../workspace/context.js';
import { auditPulls } from '../audit/audit.js';
import { narrowed } from '../audit/current.js';
import { refuseUngathered, withAuditStore } from '../audit/store.js';
import type { AuditTaskOptions } from '../options.js';
import { type PullKey, withPulls } from '../stored-pulls.js';
import type { ReportRequest } from './request.js';
import { askVerifier, readVerification } from './verify.js';

/** The PRs that closed in a period, and those of them to audit. */
export interface SampledPulls {
  closed: PullKey[];
  sampled: PullKey[];
}

interface Samples {
  present: SampledPulls;
  baseline: SampledPulls | null;
}

type AuditedPeriod = Pick<MineInput, 'counts' | 'digests' | 'failedAudits'>;

interface AuditedSamples {
  now: AuditedPeriod;
  before: AuditedPeriod;
  /** The comments of the present period. */
  texts: PullTexts[];
  verifying: PullKey[];
  verification?: Verification;
}

/** With `--verify` the chosen judge sees only its sample, and the local one audits the rest. */
export async function auditSamples(
  context: Context,
  { options, verifier, agents }: ReportRequest,
  taxonomy: Taxonomy,
  samples: Samples,
): Promise<AuditedSamples> {
  if (!verifier) return auditBoth(context, options, taxonomy, samples);
  const request = { options, verifier, agents };
  const asked = await askVerifier(context, samples.present.sampled, request);
  const locally = { agents, judge: DEFAULT_JUDGE };
  const audited = await auditBoth(context, locally, taxonomy, samples, asked.changed);

  const failed = new Set(audited.now.failedAudits.map(({ pr }) => pr));
  const candidates = asked.candidates.filter((pull) => !failed.has(formatPullRef(pull)));
  return {
    ...audited,
    verifying: candidates.filter((pull) => isSampled(pull, verifier.percent)),
    verification: {
      ...(await readVerification(context, { ...asked, candidates }, request, taxonomy)),
      localDigests: await localDigests(context, audited, agents, taxonomy),
    },
  };
}

/**
 * Audits both periods in one run, so that a judge's estimate and cap cover them together. The
 * audits of `justMade` do not count as reused.
 */
async function auditBoth(
  context: Context,
  options: AuditTaskOptions,
  taxonomy: Taxonomy,
  { present, baseline }: Samples,
  justMade = new Set<string>(),
): Promise<AuditedSamples> {
  const [now, before] = [nothingAudited(present), nothingAudited(baseline)];
  const texts: PullTexts[] = [];
  const isBaseline = new Set(baseline?.sampled);
  await withPulls(context, async (pulls) => {
    const keys = [...present.sampled, ...isBaseline];
    for await (const result of auditPulls(context, pulls, keys, options)) {
      const period = isBaseline.has(result.key) ? before : now;
      const pr = formatPullRef(result.key);
      if (!('audit' in result)) {
        period.failedAudits.push({ pr, reason: result.reason });
        continue;
      }
      period.digests.push(digestAudit(result.audit, taxonomy));
      period.counts.reused += Number(result.status === 'reused' && !justMade.has(pr));
      if (period === now) texts.push(textsOf(result.audit));
    }
  });
  return { now, before, texts, verifying: [] };
}

function nothingAudited(sample: SampledPulls | null): AuditedPeriod {
  const [closed, sampled] = [sample?.closed.length ?? 0, sample?.sampled.length ?? 0];
  return { counts: { closed, sampled, reused: 0 }, digests: [], failedAudits: [] };
}

/**
 * `--verify` spends nothing on the baseline, so a better judge of only one period could pass for a
 * trend. Where the periods' judges differ, this gives the local judge's view of what others judged.
 */
async function localDigests(
  context: Context,
  { before, now }: AuditedSamples,
  agents: string[],
  taxonomy: Taxonomy,
): Promise<AuditDigest[] | null> {
  const caveats = caveatsBetween(before.digests.filter(isCompared), now.digests.filter(isCompared));
  if (!caveats.includes('judge')) return null;
  return withAuditStore(context, async (store) => {
    const digests: AuditDigest[] = [];
    for (const { pr, judge } of [...before.digests, ...now.digests]) {
      if (judgeKind(judge).isFree) continue;
      const ref = parsePullRef(pr);
      const file = store.open((await store.stateOf(ref)) ?? refuseUngathered(ref));
      const local = await completeAudit((await file.load()).job, []);
      digests.push(digestAudit(await narrowed(file, local, agents), taxonomy));
    }
    return digests;
  });
}
