import { sum } from '../../util/collections.js';
import { cleanText } from '../markup/clean-text.js';
import type { Clutter } from '../markup/clutter.js';
import { foldBody, foldsTitled } from '../markup/folds.js';
import { type Markup, parseMarkup } from '../markup/parse.js';
import type { Reading, StatedFinding } from './adapter.js';
import { type Body, firstLine, hidden, says } from './shared/body.js';
import { defineAdapter } from './shared/define-adapter.js';
import { boldTitleKey, grade, PRIORITY_SCALE } from './shared/labels.js';
import { place } from './shared/places.js';
import {
  announcedCounts,
  atCommit,
  bare,
  byHeadline,
  byOpening,
  ownFindings,
} from './shared/readings.js';
import { dedent, followsRule, sections } from './shared/sections.js';

const clutter: Clutter = {
  folds: /^(?:important files changed|sequence diagram|flowchart|context used)/,
  from: /^(?:context|rule|knowledge base) used(?::| -|$)/,
  lines: /^(?:edit (?:code review agent|pr review bot) settings|note: if this suggestion doesn't)/,
};

const OWN_SECTIONS = /comments outside diff|additional comments/;
const COUNT = /^\d+ files?(?:\(s\))? reviewed, (no|\d+) comment/;
const NUMBERED = /^(\d{1,3}\. )`([^`]{1,400})`(?:, lines? (\d{1,7})(?:-(\d{1,7}))?)?/;
const BOLD_PATH = /^\*\*`([^`]{1,400})`(?:, lines? (\d{1,7})(?:-(\d{1,7}))?)?\*\*\s*$/;
const WALKTHROUGH = /^(?:greptile (?:overview|summary)|pr summary|confidence score: \d)/;

export const greptile = defineAdapter({
  id: 'greptile',
  name: 'Greptile',
  logins: ['greptile-apps'],
  markers: ['<!-- greptile-status -->', '<!-- greptile_failed_comments -->'],
  clutter,
  converses: true,
  readInline: (body) => [readFinding(body)],
  readTopLevel(body) {
    if (hidden(body, /^greptile-status$/)) return readStatus(body);
    const reading = readOwnFindings(body) ?? byHeadline(body, COUNT) ?? readOther(body);
    return reading && atCommit(reading, lastReviewedCommit(body));
  },
});

function readFinding(markup: Markup): StatedFinding {
  const badge = /^\s*(?:<a [^<>]*>)?<img [^<>]*>/.exec(firstLine(markup)?.text ?? '')?.[0];
  const text = cleanText(markup, clutter).replace(
    /^(?:\*\*)?(?:logic|syntax|style):(?:\*\*)? /,
    '',
  );
  const severity = grade(PRIORITY_SCALE, /\balt="(P\d)"/.exec(badge ?? '')?.[1]);
  return { text, severity, ...boldTitleKey(text) };
}

function readOwnFindings(body: Body): Reading | undefined {
  const folds = foldsTitled(body, new RegExp(`^(?:${OWN_SECTIONS.source})`));
  const findings = folds.flatMap((fold) => readEntries(parseMarkup(foldBody(body, fold))));
  return ownFindings(findings, sum(announcedCounts(body, OWN_SECTIONS)));
}

function readEntries(section: Markup): StatedFinding[] {
  const byPath = sections(section, ({ text }, last) => followsRule(last) && BOLD_PATH.exec(text));
  if (byPath.length > 0) {
    return byPath.map(({ head: [, path, first, last], rest }) => ({
      ...readFinding(parseMarkup(rest)),
      ...place(path, first, last),
    }));
  }
  const numbered = sections(section, ({ text }) => NUMBERED.exec(text));
  return numbered.map(({ head: [, marker = '', path, first, last], rest }) => ({
    ...readFinding(parseMarkup(dedent(rest, marker.length))),
    ...place(path, first, last),
  }));
}

function readStatus(body: Body): Reading {
  return byOpening(body, { failed: /\b(?:encountered an error|failed)\b/ }) ?? bare('skipped');
}

function readOther(body: Body): Reading | undefined {
  const isWalkthrough =
    says(body, WALKTHROUGH) ||
    hidden(body, /^greptile_(?:comment|summary)$/) ||
    foldsTitled(body, WALKTHROUGH).length > 0;
  if (isWalkthrough) return bare('summary');
  return byOpening(body, {
    skipped:
      /^(?:too many files changed|skipped: |no reviewable files|your (?:free )?trial has ended)|^\S+ has reached the .{0,30}limit/,
    failed: /^greptile encountered an error/,
    noise: /^want your agent to iterate/,
  });
}

/** The SHA stands bare, or in the target of a link that shows the commit's subject. */
function lastReviewedCommit({ phrases }: Body): string | undefined {
  const line = phrases.find(({ words }) => words.includes('last reviewed commit:'))?.text ?? '';
  return /(?:commit: [[`]?|\/commit\/)([\da-f]{7,40})\b/.exec(line)?.[1];
}
