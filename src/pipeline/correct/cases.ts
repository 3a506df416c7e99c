import { asCases } from '../../audit/corrections/as-cases.js';
import { isBotRuling } from '../../audit/corrections/correction.js';
import type { CorrectionEntry } from '../../audit/corrections/corrections-file.js';
import { evidenceOf } from '../../audit/evidence.js';
import type { CaseLine } from '../../judges/eval/cases.js';
import { fragmentOf } from '../../model/pull-ref.js';
import type { Context } from '../../workspace/context.js';
import { presentCorrections } from '../audit/corrections.js';
import { withAuditStore } from '../audit/store.js';
import { type JudgedPull, loadJudged, pointOf } from './judged-pull.js';

/** The corrections as cases for `eval`, with the text of their comments from the store. */
export function correctionCases(context: Context): Promise<CaseLine[]> {
  return withAuditStore(context, async (store, pulls) => {
    const cases: CaseLine[] = [];
    for (const entry of await presentCorrections(context, pulls)) {
      if (isBotRuling(entry.correction.is)) continue;
      const judged = await loadJudged(store, entry.ref);
      const own = judged && casesOf(judged, entry);
      if (own) cases.push(...own);
      else
        context.reporter.warn(
          `Left out ${entry.comment}: no such comment by a reviewer is stored.`,
        );
    }
    return cases;
  });
}

function casesOf(judged: JudgedPull, { ref, correction }: CorrectionEntry): CaseLine[] | undefined {
  const evidence = evidenceOf(judged.pull);
  const comment = evidence.comments.find(({ id }) => id === fragmentOf(ref.item));
  if (!comment) return undefined;
  if (correction.point === undefined) return asCases(evidence, comment, correction);
  const point = pointOf(judged, ref, correction);
  return point && asCases(evidence, { ...comment, text: point.text }, correction);
}
