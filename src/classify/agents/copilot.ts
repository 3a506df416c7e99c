import type { Severity } from '../../model/finding.js';
import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import { type Fold, foldBody, foldsTitled } from '../../text/markdown/folds.js';
import { parseMarkup } from '../../text/markdown/parse.js';
import type { Reading, StatedFinding } from './adapter.js';
import { type Body, firstLine, headedBy, hidden, parseBody, says } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { grade, titled, titleKey, WORD_SCALE } from './common/labels.js';
import { place, placeNamed } from './common/places.js';
import {
  announcedCounts,
  bare,
  byHeadline,
  byOpening,
  ownFindings,
  reviewSummary,
} from './common/readings.js';
import { cellUnder, findingCell, tableRows } from './common/tables.js';
import { threadsAnnounced } from './common/unaccounted.js';

const clutter: Clutter = {
  folds: /^(?:show a summary per file|what changed in this pr)/,
  lines:
    /^(?:add copilot custom instructions|tip: customize your code reviews|previously missed \(|- (?:files reviewed|comments generated|review effort(?: level)?):)/,
};

const OWN_SECTIONS =
  /comments (?:suppressed|skipped) due to low confidence|suppressed comments|previously missed/;
const COUNT =
  /^copilot reviewed \d+ out of \d+ changed files?.{0,60} generated (no|\d+) (?:new )?(?:comment|suggestion)s?\b/;
const SUPPRESSED = /^\*\*(.{1,400}:\d{1,7}(?:-\d{1,7})?|\S{0,400}[./]\w{1,20})\*\* *\n{1,2}[*-] /m;
const NOTHING_OPEN = /^(?:findings: none|0 open findings|no open issues)\b/;
const VERDICT_HEADING =
  /^#{2,4} (?:🟢|🔵|🟡|🟠|🔴|changes recommended|needs a closer look)(?!.*overview)/iu;
const FAILED = /^copilot (?:has )?encountered an error/;
const SKIPPED =
  /^copilot (?:(?:wasn't|was not|isn't) able|was unable) to review|^copilot reviewed 0 out of/;

export const copilot = defineAdapter({
  id: 'copilot',
  name: 'GitHub Copilot',
  logins: ['copilot-pull-request-reviewer', 'copilot'],
  markers: ['<!-- ccr-overview-v2 -->'],
  clutter,
  summaryRetellsThreads: true,
  accountedFor: { folds: /^resolved since last review/, lines: /^\d+ open findings?$/ },
  converses: true,
  readInline: (body) => [readProse(cleanText(body, clutter))],
  readTopLevel(body, { channel, login, threadCount }) {
    // Under its short login, the coding agent writes issue comments and the reviewer does not.
    if (channel === 'issue_comment' && login === 'copilot') return undefined;
    const headline = readHeadline(body);
    const hasNoThreads = threadCount === 0 && threadsAnnounced(body) === 0;
    const reading =
      readOwnFindings(body, hasNoThreads) ??
      readNotice(body) ??
      (hasNoThreads ? readVerdict(body) : undefined) ??
      headline ??
      byOpening(body, { skipped: /\bquota limit/ });
    return reading && { ...reading, ...threadSeverities(body) };
  },
});

function readProse(text: string): StatedFinding {
  const rest = text.replace(/^\[nitpick\]\s*/i, '');
  return { text: rest, severity: rest === text ? 'unknown' : 'low' };
}

/** A notice can stand under the overview's heading, but never beside a count of files read. */
function readNotice(body: Body): Reading | undefined {
  if (says(body, /^copilot reviewed [1-9]/)) return undefined;
  if (headedBy(body, FAILED)) return bare('failed');
  return says(body, SKIPPED) && bare('skipped');
}

function readHeadline(body: Body): Reading | undefined {
  const isClean =
    says(body, NOTHING_OPEN) ||
    foldsTitled(body, NOTHING_OPEN).length > 0 ||
    body.lines.some(({ visible }) => /^- \*\*Comments generated:\*\* 0\b/.test(visible));
  if (isClean) return bare('clean');
  const [changes] = foldsTitled(body, /^reviewed changes$/);
  const counted =
    byHeadline(body, COUNT) ?? (changes && byHeadline(parseBody(foldBody(body, changes)), COUNT));
  if (counted) return counted;
  const isOverview =
    hidden(body, /^ccr-overview/) ||
    headedBy(body, /^(?:pull request|pr|copilot review) overview$|recommended$|^needs a closer/);
  if (!isOverview) return undefined;
  const links = threadLines(body);
  const listsOnlyOldThreads = links.length > 0 && !links.some((line) => /· New\b/.test(line));
  return reviewSummary(listsOnlyOldThreads ? 'clean' : 'unparsed');
}

/** Its counts are of inline comments, so the sentence under the verdict can be its only point. */
function readVerdict({ phrases, source }: Body): Reading | undefined {
  const index = phrases.findIndex(({ text }) => VERDICT_HEADING.test(text));
  const [verdict, opening] = index < 0 ? [] : phrases.slice(index);
  // A stray fence can hide the heading.
  if (!verdict)
    return /Changes recommended|Needs a closer/.test(source) ? bare('unparsed') : undefined;
  if (/^(?:approv(?:ed|al recommended)|looks good|ready)/.test(verdict.words)) return;
  const isProse = opening && !/^(?:#|<|\*\*[\w ]{1,20}(?::\*\*|\*\*:?\s*$))/.test(opening.text);
  const paragraph = isProse ? source.slice(opening.start).split(/\n(?:\s*\n|<|\*\*)/, 1)[0] : '';
  const text = cleanText(paragraph ?? '', clutter);
  // "Needs a closer look" often says only that a person should look, and then names no code.
  const isPoint =
    verdict.words === 'changes recommended' || (text.includes('`') && !/\bhuman\b/i.test(text));
  return (isPoint && text !== '' && ownFindings([readProse(text)])) || bare('unparsed');
}

/** Beside threads, the column "Findings" in the table of files only retells them. */
function readFileTable(body: Body): StatedFinding[] {
  return tableRows(body).flatMap((row) => {
    const cell = findingCell(row);
    if (cell === undefined || cell.includes('#discussion_r')) return [];
    const path = cellUnder(row, /^(?:file|path)s?$/)?.replaceAll('`', '');
    return { ...readProse(cleanText(cell)), ...place(path) };
  });
}

function readOwnFindings(body: Body, hasNoThreads: boolean): Reading | undefined {
  const folds = foldsTitled(body, new RegExp(`^(?:${OWN_SECTIONS.source}|review details)`));
  const findings = folds.flatMap((fold) =>
    fold.words.startsWith('previously missed')
      ? fold.children.map((entry) => readMissed(body, entry))
      : readSuppressed(foldBody(body, fold)),
  );
  // One section can stand inside another, so their counts do not add up.
  const largest = announcedCounts(body, OWN_SECTIONS).reduce((a, b) => Math.max(a, b), 0);
  const inTable = hasNoThreads ? readFileTable(body) : [];
  return ownFindings([...findings, ...inTable], largest);
}

/** It cuts the raw text: an entry quotes code as it is, with any fence or tag that is in it. */
function readSuppressed(section: string): StatedFinding[] {
  const [, ...parts] = section.split(SUPPRESSED);
  return parts.flatMap((where, index) => {
    if (index % 2 === 1) return [];
    const text = cleanText(parts[index + 1] ?? '', clutter);
    return { ...readProse(text), ...(placeNamed(where) ?? place(where)) };
  });
}

function readMissed(body: Body, entry: Fold): StatedFinding {
  const inner = parseMarkup(foldBody(body, entry));
  const first = firstLine(inner);
  const where = placeNamed(first?.text.replaceAll('`', '') ?? '');
  const text = cleanText(inner.source.slice(where ? first?.end : 0), clutter);
  const severity = badgeSeverity(entry.summary);
  return { text: titled(entry.title, text), severity, ...where, ...titleKey(entry.title) };
}

function badgeSeverity(html: string): Severity {
  return grade(WORD_SCALE, /alt="(\w+) severity"/i.exec(html)?.[1]);
}

function threadLines({ lines }: Body): string[] {
  return lines.map(({ visible }) => visible).filter((line) => line.includes('#discussion_r'));
}

/** The newer layout grades its inline comments only in the overview's list of links. */
function threadSeverities(body: Body): Pick<Reading, 'threadSeverities'> {
  const grades = threadLines(body)
    .map((line) => [/#discussion_r(\d+)/.exec(line)?.[1], badgeSeverity(line)])
    .filter(([id, severity]) => id !== undefined && severity !== 'unknown');
  return grades.length > 0 ? { threadSeverities: Object.fromEntries(grades) } : {};
}
