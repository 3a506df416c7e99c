import type { JudgeIdentity } from '../../audit/judge.js';
import { excerpt } from '../../util/text.js';

export function judgeLabel({ name, model }: JudgeIdentity): string {
  return excerpt(model ? `${name} (${model})` : name, 120);
}
