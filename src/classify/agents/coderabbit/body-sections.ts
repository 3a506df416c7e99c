import { sum } from '../../../util/collections.js';
import type { Severity } from '../../finding.js';
import { type Fold, foldBody, foldsTitled } from '../../markup/folds.js';
import { parseMarkup } from '../../markup/parse.js';
import type { Reading, StatedFinding } from '../adapter.js';
import type { Body } from '../shared/body.js';
import { place, placeNamed } from '../shared/places.js';
import { announcedCounts, ownFindings } from '../shared/readings.js';
import { followsRule, sections } from '../shared/sections.js';
import { headerSeverity, readFinding, readHeader } from './finding.js';

const SECTION =
  /(?:nitpick|outside diff range(?: and nitpick)?|duplicate|minor|major|critical) comments|comments failed to post/;
const SECTION_TITLE = new RegExp(`^(?:recent )?(?:${SECTION.source})`);
const LINE_RANGE = /^(?:Line range hint )?`?(\d{1,7})(?:-(\d{1,7}))?`?: ?/;

/** The findings in a review body or a sticky: sections hold files, and files hold entries. */
export function readBodySections(body: Body): Reading | undefined {
  const findings = foldsTitled(body, SECTION_TITLE).flatMap((section) =>
    section.children.flatMap((file) => readFile(body, file)).map(asPartOf(section)),
  );
  return ownFindings(findings, sum(announcedCounts(body, SECTION)));
}

function asPartOf({ words }: Fold): (finding: StatedFinding) => StatedFinding {
  const ungraded: Severity = headerSeverity([words.replace(/^recent /, '').split(' ')[0] ?? '']);
  return (finding) => ({
    ...finding,
    severity: finding.severity === 'unknown' ? ungraded : finding.severity,
    ...(words.startsWith('duplicate') && { raisedBefore: true }),
  });
}

function readFile(body: Body, file: Fold): StatedFinding[] {
  const inner = parseMarkup(foldBody(body, file).replace(/^\s*<blockquote>/, ''));
  const entries = sections(
    inner,
    ({ text }, previous) => followsRule(previous) && LINE_RANGE.exec(text),
  );
  if (entries.length === 0) return [readFoldedFinding(file, inner.source)];
  const name = file.title.replace(/ \(\d+\)$/, '');
  return entries.map(({ head: [range, first, last], first: opening, rest }) => {
    const afterRange = opening.slice(range.length);
    const header = readHeader(afterRange);
    const finding = header ? readFinding(header, rest) : readFinding([], `${afterRange}\n${rest}`);
    return { ...finding, ...place(name.replace(/-\d{1,7}-\d{1,7}$/, ''), first, last) };
  });
}

/** A fold without line ranges is one finding, with its grade and place, if any, in its summary. */
function readFoldedFinding({ title, words }: Fold, source: string): StatedFinding {
  const where = placeNamed(title.split(' · ').at(-1) ?? '');
  return { ...readFinding(words.split(' · '), source), ...where };
}
