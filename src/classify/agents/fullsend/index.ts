import { parseMarkup } from '../../../text/markdown/parse.js';
import type { AgentAdapter, AgentPost, Reading } from '../adapter.js';
import { parseBody } from '../common/body.js';
import { replyOutcome } from '../common/outcomes.js';
import { atCommit, bare, ownFindings, reviewSummary } from '../common/readings.js';
import { gradesOrObjects } from '../common/unaccounted.js';
import { runTexts } from './history.js';
import { readInline, readUnplaced } from './inline.js';
import { withLedgers } from './ledger.js';
import { readRun } from './run.js';
import { isPointer, isSkipNote, isSticky, pingOf } from './shapes.js';

export { fullsendSuite } from './apps.js';

const OTHER_NOTE = /^\s*<!-- fullsend:(?:review-follow-ups|risk-assessment) -->/;
const SKIPPED_HEAD = /<!-- fullsend:review-skip-head:([\da-f]{7,64}) -->/i;

export const fullsend: AgentAdapter = {
  id: 'fullsend',
  name: 'fullsend',
  logins: ['fullsend-ai-review'],
  givesVerdicts: true,
  overwritesRuns: true,
  read,
};

function read({ channel, body, isReply, approvedCommits }: AgentPost): Reading {
  if (isReply) return { ...bare('reply'), outcome: replyOutcome(parseBody(body)) };
  if (channel === 'review_comment') return ownFindings([readInline(body)]) ?? bare('unparsed');
  if (body.trim() === '') return bare('noise');
  if (channel === 'review') return readReviewBody(body);
  return isSticky(body) ? readSticky(body, approvedCommits) : readNotice(body);
}

function readSticky(body: string, approvedCommits: readonly string[] = []): Reading {
  const [latest, ...history] = withLedgers(
    runTexts(body).map((text) => [text, readRun(text, approvedCommits)]),
  );
  return { ...(latest ?? bare('unparsed')), history };
}

/** Before there was a sticky, the review's body held the whole text. */
function readReviewBody(body: string): Reading {
  const unplaced = readUnplaced(body);
  if (!unplaced && !isPointer(body)) return readRun(body);
  // The verdict is for a dismissed review, whose state is lost: an approval has no pointer.
  return {
    ...(unplaced ?? reviewSummary()),
    verdict: 'request-changes',
    wording: unplaced?.wording ?? '',
  };
}

/** A ping that says "Success" tells that the job ran, not what it found. */
function readNotice(body: string): Reading {
  const ping = pingOf(body);
  if (ping) {
    const end = (ping.agent ?? 'review') === 'review' ? ping.end : undefined;
    return end ? atCommit(bare(end), ping.commit) : bare('noise');
  }
  if (isSkipNote(body)) return atCommit(bare('skipped'), SKIPPED_HEAD.exec(body)?.[1]);
  if (body.startsWith('Closed by review agent')) return { ...bare('noise'), verdict: 'reject' };
  if (OTHER_NOTE.test(body)) return bare('noise');
  // A review without its marker is not read, but it must not pass for silence.
  const isReview = /^#{2,3} (?:Review|Findings)$/m.test(body) || gradesOrObjects(parseMarkup(body));
  return bare(isReview ? 'unparsed' : 'noise');
}
