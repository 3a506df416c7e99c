import { cleanText } from '../../../text/markdown/clean-text.js';
import type { Clutter } from '../../../text/markdown/clutter.js';
import { foldsTitled } from '../../../text/markdown/folds.js';
import { type Markup, parseMarkup } from '../../../text/markdown/parse.js';
import { sum } from '../../../util/collections.js';
import type { Reading, StatedFinding } from '../adapter.js';
import { type Body, firstLine } from '../common/body.js';
import { boldTitleKey, grade, PRIORITY_SCALE } from '../common/labels.js';
import { place, placeNamed } from '../common/places.js';
import { announcedCounts, ownFindings } from '../common/readings.js';
import { dedent, followsRule, listEntries, partsTitled, sections } from '../common/sections.js';

export const clutter: Clutter = {
  folds: /^(?:important files changed|sequence diagram|flowchart|context used)/,
  from: /^(?:context|rule|knowledge base) used(?::| -|$)/,
  lines: /^(?:edit (?:code review agent|pr review bot) settings|note: if this suggestion doesn't)/,
};

const SECTION = /comments outside diff|additional comments/;
const SECTION_TITLE = new RegExp(String.raw`^(?:${SECTION.source})(?: \(\d{1,4}\))?$`);
const FOOTER = /^\d+ files? reviewed|last reviewed commit:/;
const NUMBERED = /^(\d{1,3}\. )`([^`]{1,400})`(?:, lines? (\d{1,7})(?:-(\d{1,7}))?)?/;
const BOLD_PATH = /^\*\*`([^`]{1,400})`(?:, lines? (\d{1,7})(?:-(\d{1,7}))?)?\*\*\s*$/;
const LINKED_PLACE = / `([^`\n]{1,400})` <a [^<>]{1,900}>[^<>]{1,20}<\/a>/;

export function readFinding(markup: Markup): StatedFinding {
  const badge = /^\s*(?:<a [^<>]*>)?<img [^<>]*>/.exec(firstLine(markup)?.text ?? '')?.[0];
  const text = cleanText(markup, clutter).replace(
    /^(?:\*\*)?(?:logic|syntax|style):(?:\*\*)? /,
    '',
  );
  const severity = grade(PRIORITY_SCALE, /\balt="(P\d)"/.exec(badge ?? '')?.[1]);
  return { text, severity, ...boldTitleKey(text) };
}

/** The findings that it could not post inline. */
export function readOwnFindings(body: Body): Reading | undefined {
  const announced = sum(announcedCounts(body, SECTION));
  const findings = partsTitled(body, SECTION_TITLE, FOOTER).map(parseMarkup).flatMap(readEntries);
  const further = findings.length < announced ? pastStrayTags(body) : [];
  return ownFindings(further.length > findings.length ? further : findings, announced);
}

/** A stray `</details>` ends the fold early, so this reads on to the end of the section's marks. */
function pastStrayTags(body: Body): StatedFinding[] {
  const [fold] = foldsTitled(body, SECTION_TITLE);
  if (!fold) return [];
  const ends = [
    body.comments.find(({ start, text }) => start >= fold.end && text.includes('greptile')),
    body.phrases.find(({ start, words }) => start >= fold.end && FOOTER.test(words)),
  ];
  const end = Math.min(...ends.map((one) => one?.start ?? body.source.length));
  return readEntries(parseMarkup(body.source.slice(fold.bodyStart, end)));
}

function readEntries(section: Markup): StatedFinding[] {
  const layouts = [underPaths(section), numbered(section), bulleted(section)];
  return layouts.find((entries) => entries.length > 0) ?? [];
}

function underPaths(section: Markup): StatedFinding[] {
  const entries = sections(section, ({ text }, last) => followsRule(last) && BOLD_PATH.exec(text));
  return entries.map(({ head: [, path, first, last], rest }) => ({
    ...readFinding(parseMarkup(rest)),
    ...place(path, first, last),
  }));
}

function numbered(section: Markup): StatedFinding[] {
  const entries = sections(section, ({ text }) => NUMBERED.exec(text));
  return entries.map(({ head: [, marker = '', path, first, last], rest }) => ({
    ...readFinding(parseMarkup(dedent(rest, marker.length))),
    ...place(path, first, last),
  }));
}

/** A bullet's first line is a badge, a title, the place and a link to it. */
function bulleted(section: Markup): StatedFinding[] {
  return listEntries(section, /^- /).map((entry) => {
    const where = LINKED_PLACE.exec(entry)?.[1];
    return {
      ...readFinding(parseMarkup(entry.replace(LINKED_PLACE, ''))),
      ...(placeNamed(where ?? '') ?? place(where)),
    };
  });
}
