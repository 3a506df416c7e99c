import { foldBody, foldsTitled } from '../../../text/markdown/folds.js';
import type { Reading, RunReading, StatedFinding } from '../adapter.js';
import {
  type Body,
  firstLine,
  headedBy,
  hidden,
  opensWith,
  parseBody,
  says,
} from '../common/body.js';
import { defineAdapter } from '../common/define-adapter.js';
import { addressedIf } from '../common/outcomes.js';
import { atCommit, bare, byHeadline, byOpening, reviewSummary } from '../common/readings.js';
import { followsRule, sections } from '../common/sections.js';
import { readBodySections } from './body-sections.js';
import { ADDRESSED, clutter, readFinding, readHeader } from './finding.js';

const STATES = 'skip review|rate limited|failure|review in progress|review paused';
const NOTICE_START = new RegExp(`^This is an auto-generated comment: (${STATES}) by`);
const NOTICE_END = new RegExp(`^end of auto-generated comment: (?:${STATES}) by`);
const STATE_KINDS = { failure: 'failed', 'review in progress': 'summary' } as const;
const STICKY = /summarize by coderabbit\.ai|^walkthrough_start$/;
const COUNT = /^actionable comments posted: (\d+)/;
const NOTHING_FOUND = /^(no) actionable comments were generated/;
const COMMIT_RANGE = /\bbetween [\da-f]{7,40} and ([\da-f]{7,40})\b/;

export const coderabbit = defineAdapter({
  id: 'coderabbit',
  name: 'CodeRabbit',
  logins: ['coderabbitai'],
  markers: [
    '<!-- This is an auto-generated comment by CodeRabbit',
    '<!-- This is an auto-generated comment: summarize by coderabbit.ai -->',
  ],
  clutter,
  accountedFor: {
    folds: /^(?:walkthrough|pre-merge checks|tools$|learnings?\b|additional context used)/,
    blocks: /^(?:walkthrough|pre_merge_checks_walkthrough)$/,
    // Its entries with a grade are read, and the others are praise.
    lines: /^additional comments(?: not posted)? \(\d+\)$/,
  },
  addressedReply: /<review_comment_addressed>/,
  readInline,
  readTopLevel(body, { channel }) {
    const isSticky = hidden(body, STICKY) !== undefined;
    if (channel === 'issue_comment' && !isSticky && isAnswer(body)) return bare('reply');
    const state = hidden(body, NOTICE_START)?.[1];
    return state ? readNotice(body, state) : readReview(body);
  },
});

function readInline(body: Body): StatedFinding[] {
  const opening = firstLine(body);
  const parts = sections(
    body,
    (line, previous) => line === opening || (followsRule(previous) && readHeader(line.text)),
  );
  const outcome = addressedIf(says(body, ADDRESSED));
  return parts.map(({ first, rest }) => ({ ...readFinding(`${first}\n${rest}`), ...outcome }));
}

/** Receipts of commands, and chat with its own rate limit. */
function isAnswer(body: Body): boolean {
  return (
    hidden(body, /auto-generated reply by CodeRabbit/) !== undefined ||
    opensWith(body, /^@\w|^actions? performed$|^for best results, initiate chat/) ||
    headedBy(body, /\bnumber of chat messages\b/) ||
    foldsTitled(body, /^actions? performed$/).length > 0
  );
}

function readReview(body: Body): Reading | undefined {
  const reading =
    readBodySections(body) ??
    byHeadline(body, COUNT) ??
    byHeadline(body, NOTHING_FOUND) ??
    readWithoutCount(body);
  const provesRun = reading?.kind !== 'summary' || reading.stateIfAlone;
  return reading && atCommit(reading, provesRun ? reviewedCommit(body) : undefined);
}

function reviewedCommit(body: Body): string | undefined {
  return COMMIT_RANGE.exec(body.masked)?.[1] ?? coveredCommit(body);
}

/** The hidden record beside "Merge Risk". Its quotation marks can be written as entities. */
function coveredCommit(body: Body): string | undefined {
  const record = hidden(body, /^final_review_risk_coverage:(.*)/s)?.[1]?.replaceAll('&quot;', '"');
  if (!record || !/"kind": ?"reviewed"/.test(record)) return undefined;
  return /"coveredCommitId": ?"([\da-f]{7,40})"/.exec(record)?.[1];
}

function readWithoutCount(body: Body): Reading | undefined {
  if (hidden(body, STICKY)) {
    // A run that has nothing to post leaves its details in the sticky instead of in a review.
    const [details] = foldsTitled(body, /^recent review details/);
    const hasRun = details && COMMIT_RANGE.test(foldBody(body, details));
    if (hasRun) return reviewSummary('clean');
    if (!coveredCommit(body)) return bare('summary');
    // A stated risk is clean only if it is minimal, which `checkAccounted` sees to.
    return reviewSummary(/merge risk:/i.test(body.masked) ? 'clean' : 'unparsed');
  }
  if (hidden(body, /by CodeRabbit for review status/)) return reviewSummary();
  return byOpening(body, {
    summary: /^review continued from previous batch|^walkthrough$/,
    skipped: /^(?:review skipped|rate limit exceeded|review limit reached|reviews? paused)$/,
    failed: /^review failed$/,
    reply: /^(?:generated docstrings|docstrings generation|unit test generation)/,
  });
}

/** A notice can sit on an earlier run, which stands. The commit that the notice names was not read. */
function readNotice(body: Body, state: string): Reading {
  const notice = bare(STATE_KINDS[state as keyof typeof STATE_KINDS] ?? 'skipped');
  const end = body.comments.findLast(({ text }) => NOTICE_END.test(text));
  const earlier = end && readReview(parseBody(body.source.slice(end.end)));
  if (earlier?.kind === 'findings') return earlier;
  const isCovered = earlier?.stateIfAlone === 'clean' && coveredCommit(body) !== undefined;
  if (!earlier || (earlier.kind !== 'clean' && !isCovered)) return notice;
  const run: RunReading = { kind: 'clean', findings: [], commit: earlier.commit };
  return { ...notice, history: [run] };
}
