import { cleanText } from '../../../text/markdown/clean-text.js';
import { wordsOf } from '../../../text/markdown/words.js';
import type { AgentAdapter, AgentPost, Reading, StatedFinding } from '../adapter.js';
import { type Body, hidden, opensWith, parseBody } from './body.js';
import { replyOutcome } from './outcomes.js';
import { bare, ownFindings, reviewSummary } from './readings.js';

const FOLD_OF_REMARKS =
  /^(?!additional comments|resolved).{0,60}(?:comment|finding|issue|suggestion)s \([1-9]\d{0,3}\)$/;

/** Vendors reword their billing notices often, but alike. */
const OUT_OF_QUOTA =
  /^(?:you|(?:your|this) (?:\w+ )?(?:account|organi[sz]ation|team|workspace))(?:'ve| have| has)? (?:reached|exceeded|exhausted|used (?:all|up)|run out of)\b.{0,60}\b(?:limits?|quota|credits|budget)\b|^your (?:\w+ ){0,2}(?:trial|subscription) (?:has )?(?:ended|expired)\b/;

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
  const mayBeClean = reading.kind === 'clean' || reading.stateIfAlone === 'clean';
  return mayBeClean ? doubtClean(reading, body, post) : reading;
}

/** A clean headline does not outweigh threads, nor a fold of remarks that no adapter knows yet. */
function doubtClean(reading: Reading, body: Body, { threadCount }: AgentPost): Reading {
  const titles = [...body.source.matchAll(/<summary>(.{1,400}?)<\/summary>/g)];
  if (titles.some(([, title = '']) => FOLD_OF_REMARKS.test(wordsOf(title)))) {
    return { ...reading, kind: 'unparsed' };
  }
  const isOutweighed = reading.kind === 'clean' && threadCount > 0;
  return isOutweighed ? { ...reading, ...reviewSummary() } : reading;
}

function readThreadStart({ readInline, clutter }: BotFormat, body: Body): Reading {
  const ungraded = (text: string): StatedFinding[] => [{ text, severity: 'unknown' }];
  const stated = readInline?.(body) ?? ungraded(cleanText(body, clutter));
  const isReadable = stated.some(({ text }) => text !== '');
  return ownFindings(isReadable ? stated : ungraded(cleanText(body))) ?? bare('unparsed');
}

/** Text under one of the bot's hidden markers is a new layout, and must not pass as conversation. */
function readUnknown({ id, converses }: BotFormat, body: Body, { channel }: AgentPost): Reading {
  if (opensWith(body, OUT_OF_QUOTA)) return bare('skipped');
  if (channel !== 'issue_comment') return bare('unparsed');
  const isChat = converses && !hidden(body, new RegExp(`^${id}[-_:]`, 'i'));
  return bare(isChat || opensWith(body, /^@\w/) ? 'reply' : 'unparsed');
}
