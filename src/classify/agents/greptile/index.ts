import { foldsTitled } from '../../../text/markdown/folds.js';
import type { Reading } from '../adapter.js';
import { type Body, hidden, says } from '../common/body.js';
import { defineAdapter } from '../common/define-adapter.js';
import { permalinkIn } from '../common/places.js';
import { atCommit, bare, byHeadline, byOpening, reviewSummary } from '../common/readings.js';
import { clutter, readFinding, readOwnFindings } from './findings.js';

const COUNT = /^\d+ files?(?:\(s\))? reviewed, (no|\d+) comment/;
const WALKTHROUGH = /^(?:greptile (?:overview|summary)|pr summary|confidence score: \d)/;

export const greptile = defineAdapter({
  id: 'greptile',
  name: 'Greptile',
  logins: ['greptile-apps'],
  markers: ['<!-- greptile-status -->', '<!-- greptile_failed_comments -->'],
  clutter,
  summaryRetellsThreads: true,
  converses: true,
  readInline: (body) => [readFinding(body)],
  readTopLevel(body) {
    if (hidden(body, /^greptile-status$/)) return readStatus(body);
    const commit = reviewedCommit(body);
    const reading =
      readOwnFindings(body) ?? readCount(body) ?? readSummary(body, commit) ?? readNotice(body);
    return reading && atCommit(reading, commit);
  },
});

/** "No comments" under a low score is no clean run: its doubts are in the prose. */
function readCount(body: Body): Reading | undefined {
  const reading = byHeadline(body, COUNT);
  const hasDoubts = reading?.kind === 'clean' && says(body, /^confidence score: [0-3]\/5/);
  return hasDoubts ? bare('unparsed') : reading;
}

/** A run that has nothing to post inline leaves no review, and shows only in the summary. */
function readSummary(body: Body, commit: string | undefined): Reading | undefined {
  const isSummary =
    says(body, WALKTHROUGH) ||
    hidden(body, /^greptile_(?:comment|summary)$/) ||
    foldsTitled(body, WALKTHROUGH).length > 0;
  if (!isSummary) return undefined;
  const passes = says(body, /^confidence score: [45]\/5/) && !body.source.includes('#discussion_r');
  return passes && commit ? reviewSummary('clean') : bare('summary');
}

function readStatus(body: Body): Reading {
  return byOpening(body, { failed: /\b(?:encountered an error|failed)\b/ }) ?? bare('skipped');
}

function readNotice(body: Body): Reading | undefined {
  if (says(body, /^no findings outside the diff remain/)) return bare('summary');
  return byOpening(body, {
    skipped:
      /^(?:too many files changed|skipped: |no reviewable files)|^\S+ has reached the .{0,30}limit/,
    failed: /^greptile encountered an error/,
    noise: /^want your agent to iterate/,
  });
}

/** The SHA stands bare, or in the target of a link that shows the commit's subject. */
function reviewedCommit(body: Body): string | undefined {
  if (hidden(body, /^greptile_outside_diff$/)) return permalinkIn(body.source)?.commit;
  const line =
    body.phrases.find(({ words }) => words.includes('last reviewed commit:'))?.text ?? '';
  return /(?:commit: [[`]?|\/commit\/)([\da-f]{7,40})\b/.exec(line)?.[1];
}
