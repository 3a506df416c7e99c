import { type PullRecord, slugOf } from '../model/pull-record.js';
import type { AgentAdapter, Reading } from './agents/adapter.js';
import { bare, reviewSummary } from './agents/common/readings.js';
import { AI_ASSISTED } from './agents/general/index.js';
import { bodiesOf, type Entry, isReply, isWordless, opensThread } from './entries.js';
import { verdictOfReview } from './runs/verdict.js';
import type { Speaker } from './speakers/identify.js';
import { isSameAccount } from './speakers/logins.js';

export interface ReadEntry extends Entry {
  speaker: Speaker;
  byAuthor: boolean;
  /** Null unless an agent wrote it. */
  agent: AgentAdapter | null;
  /** What the agent's adapter made of each version of the text, oldest first. */
  readings: Reading[];
}

type AgentSpeaker = Extract<Speaker, { role: 'agent' }>;

export function readEntry(entry: Entry, speaker: Speaker, record: PullRecord): ReadEntry {
  const byAuthor = isSameAccount(entry.post.author, record.author);
  if (speaker.role !== 'agent') return { ...entry, speaker, byAuthor, agent: null, readings: [] };
  const all = byAuthor ? readOnOwnPull(entry, speaker) : read(entry, speaker.adapter);
  const readings = record.partial ? all.map(withoutTrustInSilence) : all;
  return { ...entry, speaker, byAuthor, agent: speaker.adapter, readings };
}

function read(entry: Entry, adapter: AgentAdapter): Reading[] {
  const { channel, post, comments } = entry;
  if (isWordless(post)) return [readWordless(entry)];
  const context = {
    channel,
    login: slugOf(post.author.login),
    isReply: isReply(entry),
    threadCount: comments.filter(opensThread).length,
  };
  return bodiesOf(post).map((body) => {
    const reading = adapter.read({ ...context, body: body.replace(/\r\n?/g, '\n') });
    if (context.isReply) return { ...bare('reply'), outcome: reading.outcome };
    const isEmptyClaim = reading.kind === 'findings' && reading.findings.length === 0;
    return isEmptyClaim ? { ...reading, kind: 'unparsed' } : reading;
  });
}

/** GitHub wraps each reply in an empty review of the head, which shows nothing about that commit. */
function readWordless({ channel, review, comments }: Entry): Reading {
  if (channel !== 'review' || !review) return bare('noise');
  if (comments.some(opensThread)) return reviewSummary();
  if (verdictOfReview(review) === 'approve') return bare('clean');
  if (review.state !== 'COMMENTED') return reviewSummary();
  return bare(comments.length > 0 ? 'reply' : 'noise');
}

/** Where an import kept only some inline comments, their absence does not make a review clean. */
function withoutTrustInSilence(reading: Reading): Reading {
  return reading.stateIfAlone === 'clean' ? { ...reading, stateIfAlone: 'unparsed' } : reading;
}

/**
 * An agent on its own PR explains its changes and answers reviewers. A review tool that the author
 * runs under their own login does review, so what it plainly states as a review is kept.
 */
function readOnOwnPull(entry: Entry, { adapter, knownBy }: AgentSpeaker): Reading[] {
  if (knownBy === 'configuration') return read(entry, adapter);
  if (knownBy === 'login' || adapter === AI_ASSISTED) return [bare('reply')];
  return read(entry, adapter).map((reading) =>
    reading.kind === 'unparsed' ? bare('reply') : reading,
  );
}
