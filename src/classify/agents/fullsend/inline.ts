import { cleanText } from '../../../text/markdown/clean-text.js';
import { parseMarkup } from '../../../text/markdown/parse.js';
import type { Reading, StatedFinding } from '../adapter.js';
import { grade } from '../common/labels.js';
import { place, placeNamed } from '../common/places.js';
import { ownFindings, wordingOfFindings } from '../common/readings.js';
import { sections } from '../common/sections.js';
import { categorised, SCALE } from './finding.js';
import { INLINE_HEADER } from './shapes.js';

const FINDING_ID = /<!-- finding:(f_[a-z\d]+) -->/i;
const CATEGORY = /^[\w/-]{1,60}(?: [\w/-]{1,30}){0,2}$/;
const UNPLACED_NOTE = /\*\*Note:\*\* The following inline comments could not be posted/;
const UNPLACED_ENTRY = /^- \*\*`([^`]{1,400})`\*\*(?: \(file-level\))?: ?/;

/** Here the brackets hold the severity, and the category follows them. */
export function readInline(body: string): StatedFinding {
  const key = FINDING_ID.exec(body)?.[1];
  const text = cleanText(body);
  const [header = '', line, severity, label = ''] = INLINE_HEADER.exec(text) ?? [];
  const description = text.slice(header.length).trim();
  const isCategory = CATEGORY.test(label.replaceAll('`', '').trim());
  return {
    text: (isCategory && description) || `${label}\n\n${description}`.trim(),
    severity: grade(SCALE, severity),
    ...place(undefined, line),
    ...(isCategory && categorised(label.replaceAll('`', ''))),
    ...(key && { key }),
  };
}

/** Inline comments that GitHub refused, and that went into the review's body instead. */
export function readUnplaced(body: string): Reading | undefined {
  if (!UNPLACED_NOTE.test(body)) return undefined;
  const entries = sections(parseMarkup(body), ({ text }) => UNPLACED_ENTRY.exec(text));
  const findings = entries.map(({ head: [label, where = ''], first, rest }) => ({
    ...readInline(`${first.slice(label.length)}\n${rest}`),
    ...(placeNamed(where) ?? place(where)),
  }));
  const reading = ownFindings(findings, 1);
  return reading && { ...reading, wording: wordingOfFindings(findings) };
}
