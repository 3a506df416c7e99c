import { shortId } from '../../loop/commit-id.js';
import type { WatchEvent } from '../../loop/watch/pass.js';

const RESULTS: Record<WatchEvent['result'], string> = {
  planned: 'waits for a reply',
  answer: 'answered',
  question: 'asked back',
  commit: 'pushed',
  failed: 'failed',
};

export function watchLine({ pr, trigger, result, commit, reply_url }: WatchEvent): string {
  const what = [RESULTS[result], commit && shortId(commit), reply_url].filter(Boolean);
  return `${pr}#${trigger}: ${what.join(' ')}`;
}
