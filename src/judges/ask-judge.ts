import type { Comparison, Evidence } from '../model/judgement.js';
import { comparisonProblems, needsComparing, refuseAnswers } from './check-answers.js';
import type { Judge } from './judge.js';
import { judgeKind } from './registry.js';

/** Asks a judge and checks what it says. Audits and `eval` both come through here. */
export async function askJudge(judge: Judge, evidence: Evidence): Promise<Comparison> {
  const hasReplies = evidence.agent_findings.some(({ replies }) => replies?.length);
  const needsOutcomes = hasReplies && judgeKind(judge.identity).labelsOutcomes;
  if (!needsComparing(evidence) && !needsOutcomes) return { comments: [], shared: [] };
  const comparison = await judge.compare(evidence);
  refuseAnswers(comparisonProblems(evidence, comparison), `The ${judge.identity.name} judge`);
  return comparison;
}
