import type { ReplyResult } from '../../loop/reply/reply.js';

const REPLIES: Record<ReplyResult['reply'], string> = {
  posted: 'Replied',
  existing: 'Already replied',
  planned: 'Would reply',
  unknown: 'May have replied',
};

const RESOLVES: Record<ReplyResult['resolve'], string> = {
  resolved: 'Resolved the thread.',
  already: 'The thread was already resolved.',
  planned: 'Would resolve the thread.',
  'left-open': 'The thread stays open.',
  'not-applicable': 'It is no thread, so there is nothing to resolve.',
  failed: 'The thread is still open.',
};

export function replyView({
  pr,
  item,
  verdict,
  body,
  reply,
  reply_url,
  resolve,
}: ReplyResult): string[] {
  return [
    `${REPLIES[reply]} to ${item} of ${pr} (${verdict})${reply_url ? `: ${reply_url}` : '.'}`,
    RESOLVES[resolve],
    ...(reply === 'planned' ? ['', body] : []),
  ];
}
