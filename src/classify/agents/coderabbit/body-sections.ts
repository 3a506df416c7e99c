import { type Fold, foldBody, foldsOf, foldsTitled } from '../../../text/markdown/folds.js';
import { type Markup, parseMarkup } from '../../../text/markdown/parse.js';
import { sum } from '../../../util/collections.js';
import type { Reading, StatedFinding } from '../adapter.js';
import { type Body, firstLine } from '../common/body.js';
import { place, placeNamed } from '../common/places.js';
import { announcedCounts, ownFindings } from '../common/readings.js';
import { followsRule, sections } from '../common/sections.js';
import { headerSeverity, readFinding } from './finding.js';

const SECTION =
  /(?:nitpick|outside diff range(?:, codebase verification)?(?: and nitpick)?|duplicate|minor|major|critical) comments|comments failed to post/;
const SECTION_TITLE = new RegExp(`^(?:recent )?(?:${SECTION.source})`);
const LINE_RANGE = /^(?:Line range hint )?`?(\d{1,7})(?:-(\d{1,7}))?`?: ?/;
const GRADE_WORD = /\b(?:Critical|Major|Minor|Trivial|Nitpick|Info)(?![a-z])/;
const WRAPPERS = /^(?:\s*<(?:blockquote|dl|dd|br)>){1,4}/;

interface FoldedSection {
  start: number;
  words: string;
  /** One for each file or, later, for each finding. */
  folds: Fold[];
}

/** The findings in a review body or a sticky. */
export function readBodySections(body: Body): Reading | undefined {
  const findings = sectionsOf(body).flatMap((section) =>
    section.folds.flatMap((fold) => readFold(body, fold)).map(asPartOf(section)),
  );
  const graded = readAdditional(body);
  return ownFindings([...findings, ...graded], sum(announcedCounts(body, SECTION)) + graded.length);
}

/** "Additional comments" are mostly praise. Those with a grade are findings. */
function readAdditional(body: Body): StatedFinding[] {
  if (!/additional comments/i.test(body.source)) return [];
  return foldsTitled(body, /^additional comments/)
    .flatMap(entryFolds)
    .filter((fold) => GRADE_WORD.test(body.source.slice(fold.start, fold.end)))
    .flatMap((fold) => readFold(body, fold))
    .filter(({ severity }) => severity !== 'unknown');
}

function entryFolds({ children }: Fold): Fold[] {
  return children.flatMap((file) => (file.children.some(isOneFinding) ? file.children : file));
}

/** A section is a fold, or a bold line above the folds of its findings. */
function sectionsOf(body: Body): FoldedSection[] {
  const headed = body.phrases
    .filter(({ words, visible }) => SECTION_TITLE.test(words) && !visible.includes('<details'))
    .map(({ start, words }): FoldedSection => ({ start, words, folds: [] }));
  let passed = 0;
  for (const fold of foldsOf(body).filter((one) => !one.parent && isOneFinding(one))) {
    while ((headed[passed]?.start ?? Infinity) < fold.start) passed++;
    headed[passed - 1]?.folds.push(fold);
  }
  const folded = foldsTitled(body, SECTION_TITLE).map((fold) => ({
    start: fold.start,
    words: fold.words,
    folds: entryFolds(fold),
  }));
  return [...headed, ...folded].sort((a, b) => a.start - b.start);
}

/** Its summary reads "grade · title · place". */
function isOneFinding({ title }: Fold): boolean {
  return title.includes(' · ');
}

function asPartOf({ words }: FoldedSection): (finding: StatedFinding) => StatedFinding {
  const [kind = ''] = words.replace(/^recent /, '').split(' ', 1);
  return (finding) => ({
    ...finding,
    ...(finding.severity === 'unknown' && { severity: headerSeverity([kind]) }),
    ...(kind === 'duplicate' && { raisedBefore: true }),
  });
}

function readFold(body: Body, fold: Fold): StatedFinding[] {
  const inner = parseMarkup(foldBody(body, fold).replace(WRAPPERS, ''));
  const entries = sections(
    inner,
    ({ text }, previous) => followsRule(previous) && LINE_RANGE.exec(text),
  );
  if (entries.length === 0) return [readOneFinding(fold, inner)];
  const path = fold.title.replace(/ \(\d{1,4}\)$/, '').replace(/-\d{1,7}-\d{1,7}$/, '');
  return entries.map(({ head: [range, first, last], first: opening, rest }) => ({
    ...readFinding(`${opening.slice(range.length)}\n${rest}`),
    ...place(path, first, last),
  }));
}

/** The summary gives only the file's name; the whole path opens the fold. */
function readOneFinding({ words }: Fold, inner: Markup): StatedFinding {
  const first = firstLine(inner);
  const where = placeNamed(/^`([^`]+)`\s*$/.exec(first?.text ?? '')?.[1] ?? '');
  const finding = readFinding(inner.source.slice(where ? first?.end : 0));
  const graded = finding.severity === 'unknown' && { severity: headerSeverity(words.split(' · ')) };
  return { ...finding, ...graded, ...where };
}
