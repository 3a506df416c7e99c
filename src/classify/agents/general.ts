import { cleanText } from '../markup/clean-text.js';
import type { AgentAdapter, AgentPost, Reading } from './adapter.js';

export function generalAdapter(id: string, name: string): AgentAdapter {
  return { id, name, logins: [], read };
}

export const AI_ASSISTED = generalAdapter('ai-assisted', 'AI text under a personal login');
export const GENERAL_ADAPTERS: readonly AgentAdapter[] = [AI_ASSISTED];

function read({ channel, body, isReply, threadCount }: AgentPost): Reading {
  if (isReply) return { kind: 'reply', findings: [] };
  if (channel !== 'review_comment') {
    return { kind: threadCount > 0 ? 'summary' : 'unparsed', findings: [] };
  }
  return { kind: 'findings', findings: [{ text: cleanText(body), severity: 'unknown' }] };
}
