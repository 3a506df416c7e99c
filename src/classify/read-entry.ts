import { type PullRecord, slugOf } from '../github/pull-record.js';
import type { AgentAdapter, Reading } from './agents/adapter.js';
import { AI_ASSISTED } from './agents/general.js';
import type { ItemKind } from './classified-pull.js';
import { bodiesOf, type Entry, isReply, isWordless, opensThread } from './entries.js';
import { verdictOfReview } from './runs/verdict.js';
import { isByAuthor } from './speakers/authorship.js';
import type { Speaker } from './speakers/identify.js';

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
  const byAuthor = isByAuthor(entry, record);
  if (speaker.role !== 'agent') return { ...entry, speaker, byAuthor, agent: null, readings: [] };
  const readings = byAuthor ? readOnOwnPull(entry, speaker) : read(entry, speaker.adapter);
  return { ...entry, speaker, byAuthor, agent: speaker.adapter, readings };
}

function read(entry: Entry, adapter: AgentAdapter): Reading[] {
  const { channel, post, comments } = entry;
  if (isWordless(post)) return [holdingNothing(kindOfWordless(entry))];
  const context = {
    channel,
    login: slugOf(post.author.login),
    isReply: isReply(entry),
    threadCount: comments.filter(opensThread).length,
  };
  return bodiesOf(post).map((body) => {
    const reading = adapter.read({ ...context, body: body.replace(/\r\n?/g, '\n') });
    return context.isReply ? { ...holdingNothing('reply'), outcome: reading.outcome } : reading;
  });
}

/** GitHub wraps each reply in an empty review of the head, which shows nothing about that commit. */
function kindOfWordless({ channel, review, comments }: Entry): ItemKind {
  if (channel !== 'review' || !review) return 'noise';
  if (comments.some(opensThread)) return 'summary';
  if (verdictOfReview(review) === 'approve') return 'clean';
  if (review.state !== 'COMMENTED') return 'summary';
  return comments.length > 0 ? 'reply' : 'noise';
}

/**
 * An agent on its own PR explains its changes and answers reviewers. A review tool that the author
 * runs under their own login does review, so what it plainly states as a review is kept.
 */
function readOnOwnPull(entry: Entry, { adapter, knownBy }: AgentSpeaker): Reading[] {
  if (knownBy === 'configuration') return read(entry, adapter);
  if (knownBy === 'login' || adapter === AI_ASSISTED) return [holdingNothing('reply')];
  return read(entry, adapter).map((reading) =>
    reading.kind === 'unparsed' ? holdingNothing('reply') : reading,
  );
}

function holdingNothing(kind: ItemKind): Reading {
  return { kind, findings: [] };
}
