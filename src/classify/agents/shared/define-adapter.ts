import { cleanText } from '../../markup/clean-text.js';
import { wordsOf } from '../../markup/words.js';
import type { AgentAdapter, AgentPost, Reading, StatedFinding } from '../adapter.js';
import { type Body, opensWith, parseBody } from './body.js';
import { replyOutcome } from './outcomes.js';
import { bare, ownFindings, reviewSummary } from './readings.js';

const FOLD_OF_REMARKS =
  /^(?!additional comments|resolved).{0,60}(?:comment|finding|issue|suggestion)s \([1-9]\d{0,3}\)$/;

/** What is particular to one bot. */
export interface BotFormat extends Omit<AgentAdapter, 'read'> {
  /** Whether the login also converses or writes code, so that free prose from it is a reply. */
  converses?: boolean;
  /** The findings of the first comment of a thread. By default, its whole text without a grade. */
  readInline?(body: Body): StatedFinding[];
  /** A review body or an issue comment; undefined if the layout is not known. */
  readTopLevel(body: Body, post: AgentPost): Reading | undefined;
  /** A reply's fixed way to say that the finding is dealt with, matched against its raw text. */
  addressedReply?: RegExp;
}

/** Adds what holds for every bot: replies are no findings, and an unknown layout is never clean. */
export function defineAdapter(format: BotFormat): AgentAdapter {
  const { converses, readInline, readTopLevel, addressedReply, ...identity } = format;
  return { ...identity, read: (post) => read(format, post) };
}

function read(format: BotFormat, post: AgentPost): Reading {
  const body = parseBody(post.body);
  if (post.isReply) {
    const outcome = replyOutcome(body, format.addressedReply);
    return { ...bare('reply'), ...(outcome && { outcome }) };
  }
  if (post.channel === 'review_comment') return readThreadStart(format, body);
  const reading = format.readTopLevel(body, post) ?? readUnknown(format, body, post);
  return reading.kind === 'clean' ? doubtClean(reading, body, post) : reading;
}

/** A clean headline does not outweigh threads, nor a fold of remarks that no adapter knows yet. */
function doubtClean(reading: Reading, body: Body, { threadCount }: AgentPost): Reading {
  const titles = [...body.source.matchAll(/<summary>(.{1,400}?)<\/summary>/g)];
  if (titles.some(([, title = '']) => FOLD_OF_REMARKS.test(wordsOf(title)))) {
    return { ...reading, kind: 'unparsed' };
  }
  return threadCount > 0 ? { ...reading, ...reviewSummary() } : reading;
}

function readThreadStart({ readInline, clutter }: BotFormat, body: Body): Reading {
  const ungraded = (text: string): StatedFinding[] => [{ text, severity: 'unknown' }];
  const stated = readInline?.(body) ?? ungraded(cleanText(body, clutter));
  const isReadable = stated.some(({ text }) => text !== '');
  return ownFindings(isReadable ? stated : ungraded(cleanText(body))) ?? bare('unparsed');
}

function readUnknown({ converses }: BotFormat, body: Body, { channel }: AgentPost): Reading {
  const answersSomeone = opensWith(body, /^@\w/);
  return bare(channel === 'issue_comment' && (converses || answersSomeone) ? 'reply' : 'unparsed');
}
