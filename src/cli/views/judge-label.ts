import type { JudgeIdentity } from '../../model/judgement.js';
import { excerpt } from '../../util/text.js';

export function judgeLabel({ name, model }: JudgeIdentity): string {
  return excerpt(model ? `${name} (${model})` : name, 120);
}
