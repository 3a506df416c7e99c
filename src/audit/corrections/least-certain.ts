import {
  type Audit,
  agentFindingsIn,
  type HumanFinding,
  type NonFinding,
} from '../../model/audit.js';

export type JudgedAs = 'matched' | 'gap' | 'unreviewed' | 'no-finding';

/** One judgement of a person's comment, as a list shows it. */
export interface ListedJudgement {
  pr: string;
  /** What to give `correct`. Unlike the URL, it tells the points of one comment apart. */
  id: string;
  url: string;
  is: JudgedAs;
  unclear: boolean;
  corrected: boolean;
  confidence: number;
  reason: string;
  text: string;
  /** The agent findings that it matches, or may. */
  matches: { id: string; url: string; text: string }[];
}

export function judgementsIn(audit: Audit): ListedJudgement[] {
  const agentFindings = agentFindingsIn(audit);
  const judged = (
    is: JudgedAs,
    each: HumanFinding | NonFinding,
    ids: string[] = [],
  ): ListedJudgement => ({
    pr: audit.pr,
    id: each.id,
    url: each.url,
    is,
    unclear: 'unclear' in each && each.unclear,
    corrected: each.corrected,
    confidence: each.confidence,
    reason: each.reason,
    text: each.text,
    matches: ids
      .flatMap((id) => agentFindings.find((finding) => finding.id === id) ?? [])
      .map(({ id, url, text }) => ({ id, url, text })),
  });
  const idsOf = ({ matches }: { matches: { id: string }[] }) => matches.map(({ id }) => id);
  return [
    ...audit.matched.map((each) => judged('matched', each, idsOf(each))),
    ...audit.gaps.map((each) => judged('gap', each, [...idsOf(each), ...each.possible_matches])),
    ...audit.unreviewed_findings.map((each) => judged('unreviewed', each)),
    ...audit.non_findings.map((each) => judged('no-finding', each)),
  ];
}

/** Unclear judgements first, and then those of the lowest confidence. */
export function byDoubt(a: ListedJudgement, b: ListedJudgement): number {
  return Number(b.unclear) - Number(a.unclear) || a.confidence - b.confidence;
}

/** The uncorrected judgements that are most worth a person's look. */
export async function leastCertain(
  audits: AsyncIterable<Audit>,
  most: number,
): Promise<ListedJudgement[]> {
  const best = (list: ListedJudgement[]): ListedJudgement[] => list.sort(byDoubt).slice(0, most);
  let kept: ListedJudgement[] = [];
  for await (const audit of audits) {
    for (const each of judgementsIn(audit)) if (!each.corrected) kept.push(each);
    if (kept.length > 2 * most) kept = best(kept);
  }
  return best(kept);
}
