// Wording that several commands share.

import type { JudgeIdentity } from '../../model/judgement.js';
import { excerpt } from '../../util/text.js';
import type { SharedFlags } from '../options.js';

/** "local", or "llm (some-model)". */
export function judgeLabel({ name, model }: JudgeIdentity): string {
  return excerpt(model ? `${name} (${model})` : name, 120);
}

/** "Next, with the same --dir: reviewgap report". Values are left out, as shells quote differently. */
export function nextStep(
  command: string,
  { dir, apiUrl }: Pick<SharedFlags, 'dir' | 'apiUrl'>,
): string {
  const kept = [dir && '--dir', apiUrl && '--api-url'].filter(Boolean).join(' and ');
  return `Next${kept && `, with the same ${kept}`}: reviewgap ${command}`;
}
