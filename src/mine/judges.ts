import { judgeAccuracy } from '../judges/accuracy.js';
import { judgeKind } from '../judges/registry.js';
import type { JudgeIdentity } from '../model/judgement.js';
import { groupBy, sum } from '../util/collections.js';
import { compareText } from '../util/text.js';
import { type AuditDigest, reviewersOf } from './digest.js';
import type { JudgeFigures } from './figures/figures.js';

/** Who made the labels, the one that made most first. */
export function mineJudges(digests: AuditDigest[]): JudgeFigures[] {
  const hasModel = digests.some(({ judge }) => judgeKind(judge).isRemote);
  const deciding = hasModel ? digests.filter(dependsOnJudge) : digests;
  const shares = deciding.flatMap(({ judges }) => judges);
  return [...groupBy(shares, ({ judge }) => judgeName(judge))]
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b))
    .map(([, judged]) => {
      const { judge } = judged[0] as AuditDigest['judges'][number];
      const { measured, unmeasured } = judgeAccuracy(judge);
      return {
        ...judge,
        audits: judged.length,
        comments: sum(judged.map(({ comments }) => comments)),
        measured: measured.map(({ judgement, result, data }) => ({ judgement, result, data })),
        unmeasured,
      };
    });
}

/**
 * A model is not asked about a PR that no bot reviewed, or where nobody wrote anything. That the
 * local judge audited it is no change of judge.
 */
export function dependsOnJudge(digest: AuditDigest): boolean {
  if (!judgeKind(digest.judge).isFree) return true;
  return reviewersOf(digest).length > 0 && digest.judges.some(({ comments }) => comments > 0);
}

/** "local (version 3)", "llm (some-model, version 2)". */
export function judgeName({ name, model, version }: JudgeIdentity): string {
  return `${name} (${model ? `${model}, ` : ''}version ${version})`;
}
