import type { Comparison, Evidence } from '../model/judgement.js';
import { comparisonProblems, needsReading, refuseAnswers } from './check-answers.js';
import type { Judge } from './judge.js';

/** Asks a judge and checks what it says. Audits and `eval` both come through here. */
export async function askJudge(judge: Judge, evidence: Evidence): Promise<Comparison> {
  const hasReplies = evidence.agent_findings.some(({ replies }) => replies?.length);
  if (!needsReading(evidence) && !hasReplies) return { comments: [], shared: [] };
  const comparison = await judge.compare(evidence);
  refuseAnswers(comparisonProblems(evidence, comparison), `The ${judge.identity.name} judge`);
  return comparison;
}
