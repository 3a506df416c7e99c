import { needsReading } from '../judges/check-answers.js';
import type { ClassifiedPull } from '../model/classified-pull.js';
import { isByOneOf } from '../model/finding.js';
import { evidenceOf } from './evidence.js';
import { isReview } from './rules/history.js';
import { retrosOf } from './rules/retro.js';

/**
 * Whether a better judge's answer about a PR could change a figure. It could where one of the chosen
 * bots reviewed and there is something to read: a reviewer's comment, which may be a gap or may
 * decide whether the PR counts as compared; a person's reply to a bot; or two bots' findings, which
 * may be the same. A retro is read in any case. No `agents` means every bot.
 */
export function needsModel(pull: ClassifiedPull, agents: string[] = []): boolean {
  const isChosen = isByOneOf(agents);
  if (retrosOf(pull).some(isChosen)) return true;
  const evidence = evidenceOf(pull);
  const agent_findings = evidence.agent_findings.filter(isChosen);
  const isReviewed = agent_findings.length > 0 || pull.runs.filter(isChosen).some(isReview);
  return isReviewed && needsReading({ ...evidence, agent_findings });
}
