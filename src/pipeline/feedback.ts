import { type Feedback, readFeedback } from '../loop/feedback/feedback.js';
import { openTarget, type TargetOptions } from '../loop/target.js';
import type { Context } from '../workspace/context.js';
import { currentAudits } from './audit/current.js';
import { loadTaxonomy } from './taxonomy/pin.js';

/** An open pull request's feedback, set beside the workspace's taxonomy and audits. */
export async function feedbackOn(
  context: Context,
  options: TargetOptions,
): Promise<{ feedback: Feedback; dropped: string[] }> {
  const history = { taxonomy: loadTaxonomy(context), audits: currentAudits(context) };
  return readFeedback(await openTarget(context, options), history);
}
