import { type PullRecord, slugOf } from '../model/pull-record.js';
import type { AgentAdapter, AgentPost, Reading } from './agents/adapter.js';
import { bare, reviewSummary } from './agents/common/readings.js';
import { ADAPTERS, AI_ASSISTED } from './agents/registry.js';
import {
  bodiesOf,
  type Entry,
  isReply,
  isWordless,
  opensThread,
  verdictOfReview,
} from './entries.js';
import { carriesMarker, type Speaker } from './speakers/identify.js';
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

/** What else an account did on the PR, which tells its adapter what a summary refers to. */
type Activity = Pick<AgentPost, 'threadsOnPull' | 'approvedCommits'>;

/** A function that has each entry of this PR read by its writer's adapter. */
export function entryReader(record: PullRecord): (entry: Entry, speaker: Speaker) => ReadEntry {
  const activities = new Map<string, Activity>();
  return (entry, speaker) => {
    const { author } = entry.post;
    const byAuthor = isSameAccount(author, record.author);
    if (speaker.role !== 'agent') return { speaker, byAuthor, agent: null, readings: [], ...entry };
    const activity = activities.get(author.login) ?? activityOf(author.login, record);
    activities.set(author.login, activity);
    const readings = read(entry, speaker.adapter, activity)
      .map((reading) => (byAuthor ? onOwnPull(reading, entry, speaker) : reading))
      .map((reading) => (record.partial ? withoutTrustInSilence(reading) : reading));
    return { speaker, byAuthor, agent: speaker.adapter, readings, ...entry };
  };
}

function activityOf(login: string, { reviews, review_comments }: PullRecord): Activity {
  const threads = review_comments.filter((one) => one.author.login === login && opensThread(one));
  const approvals = reviews.filter(
    (one) => one.author.login === login && verdictOfReview(one) === 'approve',
  );
  return {
    threadsOnPull: threads.length,
    approvedCommits: approvals.flatMap(({ commit }) => commit ?? []),
  };
}

function read(entry: Entry, adapter: AgentAdapter, activity: Activity): Reading[] {
  const { channel, post, comments, review } = entry;
  if (isWordless(post)) return [readWordless(entry)];
  const context = {
    channel,
    login: slugOf(post.author.login),
    isReply: isReply(entry),
    threadCount: comments.filter(opensThread).length,
    ...activity,
  };
  const isRefusal = channel === 'review' && review && verdictOfReview(review) === 'request-changes';
  return bodiesOf(post).map((body) => {
    const reading = adapter.read({ body: body.replace(/\r\n?/g, '\n'), ...context });
    if (context.isReply) return { ...bare('reply'), outcome: reading.outcome };
    const isEmptyClaim = reading.kind === 'findings' && reading.findings.length === 0;
    if (isEmptyClaim || (isRefusal && reading.kind === 'clean')) {
      return { ...reading, kind: 'unparsed' };
    }
    return isRefusal ? withoutTrustInSilence(reading) : reading;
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

/** The absence of threads makes no review clean if it requests changes, or an import left some out. */
function withoutTrustInSilence(reading: Reading): Reading {
  return reading.stateIfAlone === 'clean' ? { ...reading, stateIfAlone: 'unparsed' } : reading;
}

/**
 * An agent on its own PR explains its changes and answers reviewers. But the same app may review
 * the PR in another run, and an author may run a review tool, so what is plainly a review is kept.
 */
function onOwnPull(reading: Reading, entry: Entry, { adapter, knownBy }: AgentSpeaker): Reading {
  if (knownBy === 'configuration') return reading;
  const isReview =
    knownBy === 'login'
      ? isInReviewLayout(reading, entry, adapter)
      : adapter !== AI_ASSISTED && reading.kind !== 'unparsed';
  if (isReview) return reading;
  // The threads below a summary show for themselves whether a review took place.
  return bare(reading.kind === 'summary' && !isWordless(entry.post) ? 'summary' : 'reply');
}

/** Any thread reads as a finding, and a bot without an adapter of its own has no known layout. */
function isInReviewLayout(
  reading: Reading,
  { post, inline }: Entry,
  adapter: AgentAdapter,
): boolean {
  const { kind, findings, stateIfAlone } = reading;
  if (findings.some(({ severity }) => severity !== 'unknown')) return true;
  const isMarked = adapter.markers?.some((marker) => carriesMarker(post, marker)) ?? false;
  if (inline) return isMarked;
  if (isWordless(post) || !ADAPTERS.some(({ id }) => id === adapter.id)) return false;
  if (kind === 'unparsed') return isMarked;
  return kind === 'summary' ? stateIfAlone === 'clean' : kind !== 'noise';
}
