import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import { foldBody, foldsTitled } from '../../text/markdown/folds.js';
import { wordsOf } from '../../text/markdown/words.js';
import type { Reading, RunReading, StatedFinding } from './adapter.js';
import { type Body, parseBody, says } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { readLabelled } from './common/free-form.js';
import { readNote } from './common/free-form-notes.js';
import { grade, type Scale, titleKey } from './common/labels.js';
import { addressedIf } from './common/outcomes.js';
import { place, placeNamed } from './common/places.js';
import { atCommit, bare, ownFindings } from './common/readings.js';
import { sections } from './common/sections.js';
import { cellUnder, findingCell, type TableRow, tableRows } from './common/tables.js';

const SCALE: Scale = { critical: 'critical', warning: 'medium', suggestion: 'low' };
const LABEL = /^\*{0,2}\[?(CRITICAL|WARNING|SUGGESTION)\]?(?::\*{0,2}|\*\*:?)\s*/;
const STATUS = /^status: (no|\d+) (?:new )?issues? found\b/;
const EARLIER_RUNS = /^previous review summar/;
const EARLIER_RUN = /^#{2,4} Previous review\b/i;
const NAMED_COMMIT = /\b(?:commit|pass on) ([\da-f]{7,40})\b/;

const clutter: Clutter = { lines: /^reply with @kilocode-bot fix it\b/ };

export const kilo = defineAdapter({
  id: 'kilo',
  name: 'Kilo Code',
  logins: ['kilo-code-bot', 'kiloconnect'],
  markers: ['<!-- kilo-review -->'],
  overwritesRuns: true,
  clutter,
  summaryRetellsThreads: true,
  // The count for each severity stands above the tables that list the findings.
  accountedFor: {
    folds: EARLIER_RUNS,
    lines: /^\| (?:critical|warning|suggestion) \| \d+ \|$/,
  },
  readInline: (body) => [readGraded(cleanText(body, clutter))],
  readTopLevel(body, post) {
    if (!says(body, /^status: /)) {
      const note = readNote(body, post);
      return note?.kind === 'clean' ? undefined : note;
    }
    const [earlier] = foldsTitled(body, EARLIER_RUNS);
    if (!earlier) return { ...readSummary(body), history: [] };
    const latest = readSummary(parseBody(body.source.slice(0, earlier.start)));
    return { ...latest, history: readHistory(parseBody(foldBody(body, earlier))) };
  },
});

function readGraded(text: string): StatedFinding {
  const [label, name] = LABEL.exec(text) ?? [];
  if (!label) return readLabelled(text);
  // In `**WARNING: Title**` the label must not take the title's opening marks with it.
  const opening = label.split('**').length === 2 ? '**' : '';
  return keyed({ text: opening + text.slice(label.length), severity: grade(SCALE, name) });
}

/** A row of the summary repeats the first line of an inline comment. */
function keyed(finding: StatedFinding): StatedFinding {
  return { ...finding, ...titleKey(finding.text.split('\n', 1)[0]) };
}

/** The status counts only the findings in the diff, so "No Issues Found" can stand above a table. */
function readSummary(body: Body): Reading {
  const count = says(body, STATUS)?.[1];
  const rows = new Map(tableRows(body).map((row) => [row.line, row]));
  const findings: StatedFinding[] = [];
  let heading = '';
  for (const line of body.lines) {
    const row = rows.get(line);
    if (row) findings.push(...readRow(row, heading));
    else if (/^#|<summary>/.test(line.visible)) heading = wordsOf(line.visible);
  }
  const isClean = count === 'no' || count === '0';
  const reading =
    ownFindings(findings, isClean ? 0 : Number(count ?? 0)) ?? bare(isClean ? 'clean' : 'unparsed');
  const [files] = foldsTitled(body, /^files reviewed/);
  return atCommit(reading, NAMED_COMMIT.exec(files?.words ?? '')?.[1]);
}

function readRow(row: TableRow, heading: string): StatedFinding[] {
  const cell = findingCell(row);
  if (cell === undefined) return [];
  const finding = keyed(readGraded(cleanText(cell)));
  const file = (cellUnder(row, /^file$/) ?? '').replaceAll('`', '');
  const [, first, last] =
    /(\d{1,7})(?:[-–](\d{1,7}))?/.exec(cellUnder(row, /^lines?$/) ?? '') ?? [];
  const where = /^(?:n\/a|\W*)$/i.test(file) ? {} : (placeNamed(file) ?? place(file, first, last));
  const graded = grade(SCALE, wordsOf(cellUnder(row, /^severity$/) ?? heading));
  return [
    {
      ...finding,
      ...(graded !== 'unknown' && { severity: graded }),
      ...where,
      ...(!heading.startsWith('other observations') && { listsThread: true }),
      ...addressedIf(/^(?:resolved|fixed)\b/.test(heading)),
    },
  ];
}

/** Earlier summaries, newest first, each under a heading that names its commit. */
function readHistory(fold: Body): RunReading[] {
  const headed = sections(fold, ({ text }) => EARLIER_RUN.test(text));
  const runs = headed.length > 0 ? headed : [{ first: '', rest: fold.source }];
  return runs.map(({ first, rest }) => {
    const reading = atCommit(readSummary(parseBody(rest)), NAMED_COMMIT.exec(wordsOf(first))?.[1]);
    return reading as RunReading;
  });
}
