import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import type { StatedFinding } from './adapter.js';
import { type Body, opensWith } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { areaNamed, grade, WORD_SCALE } from './common/labels.js';
import { bare, byOpening, reviewSummary } from './common/readings.js';

const clutter: Clutter = {
  folds: /^(?:using gemini code assist|style guide references)/,
  lines: /^\[\^1\]: review the privacy notices/,
};

const LEADING_BADGE = /\s*!\[([\w-]{1,20})\]\([^()\n]*\)/gy;

export const gemini = defineAdapter({
  id: 'gemini',
  name: 'Gemini Code Assist',
  logins: ['gemini-code-assist'],
  markers: ['](https://www.gstatic.com/codereviewagent/'],
  clutter,
  summaryRetellsThreads: true,
  converses: true,
  readInline: (body) => [readInline(body)],
  readTopLevel(body, { channel }) {
    if (opensWith(body, /^code review$/)) {
      // It has no words for a clean review, and no rule can count the points of one in free prose.
      return channel === 'review' ? reviewSummary('clean') : bare('unparsed');
    }
    return byOpening(body, {
      summary: /^summary of changes$|^hello\b.{0,80}i'm gemini code assist/,
      skipped:
        /^gemini is unable to (?:generate a|review) |^[^.]{0,60}\bdaily quota limit|^the consumer version of gemini code assist .{0,20}has been sunset/,
      failed: /^gemini encountered an error/,
    });
  },
});

function readInline(body: Body): StatedFinding {
  const badges = body.source.matchAll(LEADING_BADGE);
  const labels = [...badges].map(([, label = '']) => label);
  // The general grade comes after the security grade, where there are both.
  const severity = grade(WORD_SCALE, labels.at(-1)?.replace('security-', ''));
  return { text: cleanText(body, clutter), severity, ...areaNamed(labels.join(' ')) };
}
