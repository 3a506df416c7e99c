import { cleanText } from '../../../text/markdown/clean-text.js';
import type { AgentAdapter, AgentPost, Reading, StatedFinding } from '../adapter.js';
import { type Body, hidden, opensWith, parseBody } from './body.js';
import { replyOutcome } from './outcomes.js';
import { bare, ownFindings, reviewSummary } from './readings.js';
import { type Accounts, checkAccounted, gradesOrObjects } from './unaccounted.js';

/** Vendors reword their billing notices often, but alike. */
const OUT_OF_QUOTA =
  /^(?:you|(?:your|this) (?:\w+ )?(?:account|organi[sz]ation|team|workspace))(?:'ve| have| has)? (?:reached|exceeded|exhausted|used (?:all|up)|run out of)\b.{0,60}\b(?:limits?|quota|credits|budget)\b|^your (?:\w+ ){0,2}(?:trial|subscription) (?:has )?(?:ended|expired)\b/;

/** What is particular to one bot. */
export interface BotFormat extends Omit<AgentAdapter, 'read'>, Accounts {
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
  return { ...format, read: (post) => read(format, post) };
}

function read(format: BotFormat, post: AgentPost): Reading {
  const body = parseBody(post.body);
  if (post.isReply) {
    const outcome = replyOutcome(body, format.addressedReply);
    return { ...bare('reply'), ...(outcome && { outcome }) };
  }
  if (post.channel === 'review_comment') return readThreadStart(format, body);
  const reading = format.readTopLevel(body, post) ?? readUnknown(format, body, post);
  const checked = checkAccounted(reading, body, post, format);
  // A clean headline does not outweigh the threads that the same review opened.
  return checked.kind === 'clean' && post.threadCount > 0
    ? { ...checked, ...reviewSummary() }
    : checked;
}

function readThreadStart({ readInline, clutter }: BotFormat, body: Body): Reading {
  const ungraded = (text: string): StatedFinding[] => [{ text, severity: 'unknown' }];
  const stated = readInline?.(body) ?? ungraded(cleanText(body, clutter));
  const isReadable = stated.some(({ text }) => text !== '');
  return ownFindings(isReadable ? stated : ungraded(cleanText(body))) ?? bare('unparsed');
}

/** Text with a grade, a verdict or one of the bot's hidden markers is a new layout, and must not pass as conversation. */
function readUnknown({ id, converses }: BotFormat, body: Body, post: AgentPost): Reading {
  if (opensWith(body, OUT_OF_QUOTA)) return bare('skipped');
  if (post.channel !== 'issue_comment') return bare('unparsed');
  if (opensWith(body, /^@\w/)) return bare('reply');
  const isMarked = hidden(body, new RegExp(`^${id}[-_:]`, 'i'));
  return bare(converses && !isMarked && !gradesOrObjects(body) ? 'reply' : 'unparsed');
}
