import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import type { StatedFinding } from './adapter.js';
import { type Body, hidden, says } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { grade, PRIORITY_SCALE } from './common/labels.js';
import { addressedIf } from './common/outcomes.js';
import { atCommit, byHeadline, byOpening, reviewSummary } from './common/readings.js';

const ADDRESSED = /^addressed in (?:commit )?\S{7,42}$/;

const clutter: Clutter = {
  lines: new RegExp(
    `${ADDRESSED.source}|^(?:re-trigger cubic|fix (?:all )?with cubic|react with or to teach cubic)`,
  ),
};

const PRIORITY = /^(?:\*\*)?(P\d)(?::\*\*|\*\*:|:) */;
const HEADLINES = [
  /^(no|\d+) issues? found\b/,
  /^cubic (?:reviewed \d+ files? and )?found (no|\d+) issues?\b/,
];

export const cubic = defineAdapter({
  id: 'cubic',
  name: 'cubic',
  logins: ['cubic-dev-ai'],
  markers: ['<!-- cubic:review-post:', '<!-- cubic:review-summary:start -->'],
  clutter,
  summaryRetellsThreads: true,
  readInline: (body) => [readInline(body)],
  readTopLevel(body) {
    const commit = hidden(body, /^cubic:review-post:[^:]{0,200}:([\da-f]{40})\b/)?.[1];
    const counted = HEADLINES.map((headline) => byHeadline(body, headline)).find(Boolean);
    if (counted) return atCommit(counted, commit);
    if (says(body, /^all reported issues were addressed/)) {
      return atCommit(reviewSummary(), commit);
    }
    return byOpening(body, { failed: /\bcubic command failed/ });
  },
});

function readInline(body: Body): StatedFinding {
  const text = cleanText(body, clutter);
  return {
    text: text.replace(PRIORITY, ''),
    severity: grade(PRIORITY_SCALE, PRIORITY.exec(text)?.[1]),
    ...addressedIf(says(body, ADDRESSED)),
  };
}
