import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import type { StatedFinding } from './adapter.js';
import type { Body } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { boldTitleKey, grade, type Scale } from './common/labels.js';
import { byHeadline, byOpening } from './common/readings.js';

const clutter: Clutter = { blocks: /^devin-review-badge$/, lines: /^\(refers to lines? \d/ };

const SCALE: Scale = { '🔴': 'high', '🟡': 'medium', '🚩': 'low', '📝': 'info' };
const MARK = /^(\p{Extended_Pictographic})\ufe0f? */u;
const COUNT = /^devin review found (no|\d+) (?:new )?potential (?:issue|bug)/;

export const devin = defineAdapter({
  id: 'devin',
  name: 'Devin Review',
  logins: ['devin-ai-integration'],
  markers: ['<!-- devin-review-comment ', '<!-- devin-review-badge-begin -->'],
  clutter,
  converses: true,
  addressedReply: /^\W{0,8}\*\*Resolved\*\*/,
  readInline: (body) => [readInline(body)],
  readTopLevel: (body) =>
    byHeadline(body, COUNT) ??
    byOpening(body, {
      clean: /^devin review: no issues found/,
      noise: /^devin ai engineer$/,
      unparsed: /^devin review\b/,
    }),
});

function readInline(body: Body): StatedFinding {
  const marked = cleanText(body, clutter);
  const severity = grade(SCALE, MARK.exec(marked)?.[1]);
  const text = marked.replace(MARK, '').replace(/^\*\*Info: /, '**');
  // Its ids are numbered afresh in every run, so the title is the key.
  return {
    text,
    severity,
    ...boldTitleKey(text),
    ...(severity === 'info' && { comparable: false }),
  };
}
