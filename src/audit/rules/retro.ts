import type { Gap, HumanFinding, RetroAgreement } from '../../model/audit.js';
import type { ClassifiedPull, Item } from '../../model/classified-pull.js';
import type { RetroEvidence, RetroReading } from '../../model/judgement.js';
import type { ReviewPoint } from './points.js';

export function retrosOf({ items }: ClassifiedPull): Item[] {
  return items.filter((item) => item.class === 'retro_summary');
}

/** What a judge is shown of the retro, once its comparison is done. Null if there is none. */
export function retroEvidenceOf(
  pull: ClassifiedPull,
  findings: ReviewPoint[],
): RetroEvidence | null {
  const retros = retrosOf(pull).map(({ text }) => text);
  if (retros.length === 0) return null;
  return {
    pr: pull.pr,
    retros,
    findings: findings.map(({ item, text, labels }) => ({
      id: labels.id,
      text,
      path: item.inline?.path ?? null,
    })),
  };
}

/**
 * Whether the retro agrees with the audit. `findings` are by the ids that the judge knows.
 * `agent` wrote the retro and speaks of its own reviews, so to admit a miss that another agent
 * caught is no overstatement.
 */
export function retroAgreement(
  reading: RetroReading,
  findings: Map<string, HumanFinding | Gap>,
  agent: string | null,
): RetroAgreement {
  const isSureGap = (finding: HumanFinding | Gap): boolean =>
    'kind' in finding && finding.kind !== 'not-seen' && !finding.unclear;
  const ownResult = ({ by_agent }: HumanFinding) => (agent ? by_agent[agent] : undefined);

  const leftOut = [...findings].some(
    ([id, finding]) =>
      isSureGap(finding) && ownResult(finding) !== 'not-seen' && !reading.named_gaps.includes(id),
  );
  if (leftOut) return 'retro_missed_gap';

  const overstated = reading.named_gaps.some((id) => {
    const finding = findings.get(id);
    return !finding || ownResult(finding) === 'matched';
  });
  return overstated || reading.claims_other_gap ? 'retro_overstated_gap' : 'agrees';
}
