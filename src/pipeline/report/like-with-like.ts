import { completeAudit } from '../../audit/audit-pull.js';
import { judgeKind } from '../../judges/registry.js';
import { caveatsBetween } from '../../mine/caveats.js';
import { type AuditDigest, isCompared } from '../../mine/digest.js';
import { digestAudit } from '../../mine/digest-audit.js';
import { parsePullRef } from '../../model/pull-ref.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import type { Context } from '../../workspace/context.js';
import { narrowed } from '../audit/current.js';
import { refuseUngathered, withAuditStore } from '../audit/store.js';

/**
 * `--verify` spends nothing on the baseline, so a better judge of only one period could pass for a
 * trend. Where the periods' judges differ, this gives the local judge's view of what others judged.
 */
export async function localDigests(
  context: Context,
  [before, after]: [AuditDigest[], AuditDigest[]],
  agents: string[],
  taxonomy: Taxonomy,
): Promise<AuditDigest[] | null> {
  const caveats = caveatsBetween(before.filter(isCompared), after.filter(isCompared));
  if (!caveats.includes('judge')) return null;
  return withAuditStore(context, async (store) => {
    const digests: AuditDigest[] = [];
    for (const { pr, judge } of [...before, ...after]) {
      if (judgeKind(judge).isFree) continue;
      const ref = parsePullRef(pr);
      const file = store.open((await store.stateOf(ref)) ?? refuseUngathered(ref));
      const local = await completeAudit((await file.load()).job, []);
      digests.push(digestAudit(await narrowed(file, local, agents), taxonomy));
    }
    return digests;
  });
}
