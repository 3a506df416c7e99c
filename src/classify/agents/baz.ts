import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import type { StatedFinding } from './adapter.js';
import { type Body, hidden } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { areaNamed, grade, titled, titleKey, WORD_SCALE } from './common/labels.js';
import { byOpening } from './common/readings.js';

const clutter: Clutter = { from: /^baz can fix this/ };

const BADGE_SEVERITY = /baz\.co\/api\/v2\/badges[/?][^\s"')]{0,300}?\bseverity=(\w+)/;

export const baz = defineAdapter({
  id: 'baz',
  name: 'Baz',
  logins: ['baz-reviewer'],
  markers: ['**Baz can fix this**'],
  clutter,
  addressedReply: /^Commit \S{7,200} \*\*addressed\*\* this comment/,
  readInline: (body) => [readInline(body)],
  readTopLevel: (body) =>
    byOpening(body, { skipped: /\bskip\w{0,4}\b.{0,80}\bdraft|\bdraft\b.{0,80}\bskip/ }),
});

function readInline(body: Body): StatedFinding {
  const text = cleanText(body, clutter);
  const [heading = '', title = ''] = /^#{2,4} (.+)\n*/.exec(text) ?? [];
  return {
    text: titled(title, text.slice(heading.length)),
    severity: grade(WORD_SCALE, BADGE_SEVERITY.exec(body.masked)?.[1]),
    ...areaNamed(hidden(body, /_Finding types?:_(.*)/)?.[1] ?? ''),
    ...titleKey(title),
  };
}
