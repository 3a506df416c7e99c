import type { AuditDigest } from '../mine/digest.js';
import { digestAudit } from '../mine/digest-audit.js';
import type { MineInput } from '../mine/input.js';
import type { Notice } from '../model/classified-pull.js';
import { formatPullRef } from '../model/pull-ref.js';
import type { Taxonomy } from '../taxonomy/taxonomy.js';
import { counted } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import { type AuditOptions, auditPulls } from './audit/audit.js';
import { samplePulls } from './sample.js';
import type { Scope } from './scope.js';
import type { PullKey, StoredPulls } from './stored-pulls.js';

/** The PRs that closed in a scope, and those of them to audit. */
export interface Draw {
  closed: PullKey[];
  sampled: PullKey[];
  percent: number;
}

export type AuditedDraw = Pick<MineInput, 'counts' | 'digests' | 'failedAudits'>;

export async function drawFrom(pulls: StoredPulls, scope: Scope, percent: number): Promise<Draw> {
  const closed = await pulls.list(scope);
  return { closed, sampled: samplePulls(closed, percent), percent };
}

/** Such as "36 of 178 PRs (20%)". */
export function describeDraw({ closed, sampled, percent }: Draw): string {
  return `${sampled.length.toLocaleString('en-US')} of ${counted(closed.length, 'PR')} (${percent}%)`;
}

/** Audits several draws in one run, so that a judge's estimate and cap cover them all. */
export async function auditDraws(
  context: Context,
  pulls: StoredPulls,
  draws: Draw[],
  { taxonomy, ...options }: AuditOptions & { taxonomy: Taxonomy },
): Promise<AuditedDraw[]> {
  const owners = new Map<PullKey, AuditedDraw>();
  const audited = draws.map(({ closed, sampled }) => {
    const counts = { closed: closed.length, sampled: sampled.length, reused: 0 };
    const own = { counts, digests: [] as AuditDigest[], failedAudits: [] };
    for (const key of sampled) owners.set(key, own);
    return own;
  });

  for await (const result of auditPulls(context, pulls, [...owners.keys()], options)) {
    const own = owners.get(result.key) as AuditedDraw;
    if ('audit' in result) own.digests.push(digestAudit(result.audit, taxonomy));
    else own.failedAudits.push({ pr: formatPullRef(result.key), reason: result.reason });
    if (result.status === 'reused') own.counts.reused += 1;
  }
  return audited;
}

/** The notices and the bots of every PR, sampled or not: a bot left out skews every figure. */
export async function lookOver(
  pulls: StoredPulls,
  keys: PullKey[],
): Promise<{ notices: Notice[]; agents: string[] }> {
  const notices: Notice[] = [];
  const agents = new Set<string>();
  for (const key of keys) {
    const pull = await pulls.classified(key);
    notices.push(...(pull?.notices ?? []));
    for (const { agent } of pull?.runs ?? []) agents.add(agent);
  }
  return { notices, agents: [...agents].sort() };
}
