import type { Channel } from '../../workspace/pull-ref.js';
import { ownWords } from './own-words.js';

export interface Remark {
  text: string;
  channel: Channel;
  /** Whether it answers in a thread that someone else began. */
  isReply: boolean;
}

const ASKS =
  /\b(should(n't)?|please|needs?|must|instead|missing|wrong|breaks?|(can|could) (we|you))\b/i;
const COURTESY = /^\W{0,8}(lgtm|nice|great|thanks?|fixed|done|agreed?|acknowledged)\b/i;

/** Whether a person's comment asks for a change or names a defect. */
export function statesFinding({ text, channel, isReply }: Remark): boolean {
  const words = ownWords(text);
  if (ASKS.test(words) || text.includes('```suggestion')) return true;
  return channel === 'review_comment' && !isReply && words !== '' && !COURTESY.test(words);
}
