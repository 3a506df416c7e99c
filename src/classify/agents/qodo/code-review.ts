import type { Severity } from '../../../model/finding.js';
import { foldBody, foldsOf, unquote } from '../../../text/markdown/folds.js';
import type { Element } from '../../../text/markdown/html.js';
import type { Markup } from '../../../text/markdown/parse.js';
import { outermost } from '../../../text/markdown/span.js';
import { withoutTags } from '../../../text/markdown/words.js';
import type { StatedFinding } from '../adapter.js';
import type { Body } from '../common/body.js';
import { areaNamed, grade, type Scale, titled, titleKey, WORD_SCALE } from '../common/labels.js';
import { addressedIf } from '../common/outcomes.js';
import { placeIn, proseIn } from './text.js';

const SCALE: Scale = {
  ...WORD_SCALE,
  'action required': 'high',
  'remediation recommended': 'medium',
  'review recommended': 'medium',
  informational: 'low',
};
const NUMBER = /^\s*\d{1,3}\\?\.\s+/;
const LABEL = /<code>(?:\P{ASCII}[^<]{0,40}|High|Medium|Low)<\/code>/gu;

/** Every entry of the sticky, graded by the last badge above it. */
export function readEntries(body: Body): StatedFinding[] {
  const entries = outermost(foldsOf(body).filter(({ title }) => NUMBER.test(title)));
  const badges = badgesOf(body);
  let passed = 0;
  return entries.map((fold) => {
    while ((badges[passed]?.start ?? Infinity) < fold.start) passed++;
    const source = foldBody(body, fold);
    const entry = readEntry(fold.summary, unquote(source), severityOf(badges[passed - 1]));
    return { ...entry, ...placeIn(source) };
  });
}

export function readInline(body: Body): StatedFinding {
  const [opening] = body.phrases;
  if (opening && NUMBER.test(opening.text)) {
    return readEntry(opening.text, body.source.slice(opening.end), severityOf(badgesOf(body)[0]));
  }
  const text = proseIn(body.source).replace(/^\*\*Suggestion:\*\* /, '');
  return { text, severity: severityOf(badgesOf(body)[0]) };
}

function readEntry(heading: string, source: string, severity: Severity): StatedFinding {
  const labels = (heading.match(LABEL) ?? []).join(' ');
  const title = withoutTags(heading.replace(LABEL, '')).replace(NUMBER, '');
  // A resolved finding can leave its group, and then carries its grade as a label.
  const own = />(High|Medium|Low)</.exec(labels)?.[1];
  return {
    text: titled(title, proseIn(source)),
    severity: own ? grade(SCALE, own) : severity,
    ...areaNamed(labels),
    ...titleKey(title),
    ...outcomeOf(heading, labels),
  };
}

/** A title is struck through when it is fixed, when a person dismisses it, and when its code is gone. */
function outcomeOf(heading: string, labels: string): Pick<StatedFinding, 'outcome'> {
  if (/\bdismissed\b/i.test(labels)) return { outcome: 'disputed' };
  if (/\boutdated\b/i.test(labels)) return {};
  return addressedIf(/\bresolved\b/i.test(labels) || heading.includes('<s>'));
}

function badgesOf({ elements }: Markup): Element[] {
  return elements.filter(
    ({ name, attribs: { alt } }) => name === 'img' && alt && !/divider|logo/i.test(alt),
  );
}

function severityOf(badge: Element | undefined): Severity {
  return grade(SCALE, badge?.attribs.alt);
}
