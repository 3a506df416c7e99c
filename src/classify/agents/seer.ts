import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import type { StatedFinding } from './adapter.js';
import { type Body, opensWith, says } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { grade, WORD_SCALE } from './common/labels.js';
import { addressedIf } from './common/outcomes.js';
import { bare } from './common/readings.js';

const SEVERITY = /^severity: (\w+)(?: \| confidence: .{1,20})?$/;
const TRAILING_SEVERITY = / Severity: [A-Z]{3,8}(?: \| Confidence: .{1,20})?$/m;
const RESOLVED = /^resolved in \S{7,42}$/;

const clutter: Clutter = {
  folds: /^(?:suggested fix|detailed analysis)$/,
  lines: new RegExp(`${SEVERITY.source}|${RESOLVED.source}`),
};

export const seer = defineAdapter({
  id: 'seer',
  name: 'Sentry Seer',
  logins: ['seer-by-sentry', 'sentry'],
  markers: ['<!-- BUG_PREDICTION -->'],
  clutter,
  readInline: (body) => [readInline(body)],
  readTopLevel(body, { channel }) {
    if (channel === 'review') return undefined;
    // The same app reports errors in production, coverage and build sizes.
    return bare(opensWith(body, /^(?:on it!|@\w)/) ? 'reply' : 'noise');
  },
});

function readInline(body: Body): StatedFinding {
  const text = cleanText(body, clutter).replace(/^\*\*(?:Potential )?bug:\*\* */i, '');
  const label = says(body, SEVERITY) ?? /<sub>Severity: (\w+)/.exec(body.masked);
  return {
    text: text.replace(TRAILING_SEVERITY, ''),
    severity: grade(WORD_SCALE, label?.[1]),
    ...addressedIf(opensWith(body, RESOLVED)),
  };
}
