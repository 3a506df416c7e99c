import { foldBody, foldsTitled } from '../../../text/markdown/folds.js';
import { sum } from '../../../util/collections.js';
import type { Reading, RunReading } from '../adapter.js';
import { type Body, headedBy, hidden, parseBody, says } from '../common/body.js';
import { defineAdapter } from '../common/define-adapter.js';
import { announcedCounts, atCommit, bare, byOpening, ownFindings } from '../common/readings.js';
import { readEntries, readInline } from './code-review.js';
import { readCompliance, readGuide, readSuggestions } from './tables.js';
import { clutter } from './text.js';

const EARLIER_RUNS = /^(?:FOLDED_SECTION_START|qodo-previous-reviews:start)$/;
const EARLIER_RUN = /^(?:results|suggestions) up to commit ([\da-f]{7,40})\b/;
/** The open findings are counted by type, or by the group that they are folded in. */
const COUNTERS = [/bugs|rule violations|requirement gaps/, /view (?:high|medium|low)/];
const NOTHING_FOUND = /^(?:great, no issues found|nice, no open findings)/;
const COMMIT = /^(?:https:\/\/\S+\/commit\/)?([\da-f]{7,40})$/;

export const qodo = defineAdapter({
  id: 'qodo',
  name: 'Qodo',
  logins: [
    'qodo-code-review',
    'qodo-merge',
    'qodo-merge-pro',
    'qodo-merge-for-open-source',
    'qodo-free-for-open-source-projects',
    'qodo-ai',
    'codium-pr-agent',
  ],
  markers: [
    '<h3>Code Review by Qodo</h3>',
    '## PR Reviewer Guide 🔍',
    '## PR Code Suggestions ✨',
    '## PR Compliance Guide 🔍',
    'Failed to generate code suggestions for PR',
  ],
  clutter,
  accountedFor: { folds: EARLIER_RUN, blocks: /^(?:folded_section|qodo-previous-reviews)$/ },
  readInline: (body) => [readInline(body)],
  readTopLevel(body) {
    const { latest, history } = splitRuns(body);
    const reading = readRun(latest) ?? readOther(latest);
    if (!reading) return undefined;
    const dated = atCommit(reading, hidden(latest, COMMIT)?.[1]);
    return history.length > 0 ? { ...dated, history } : dated;
  },
});

function readRun(body: Body): Reading | undefined {
  if (headedBy(body, /^code review by qodo$/)) return readCodeReview(body);
  if (headedBy(body, /^pr code suggestions/)) {
    const isClean = says(body, /^no (?:code )?suggestions found/);
    return ownFindings(readSuggestions(body)) ?? readStatus(body, isClean);
  }
  if (headedBy(body, /^(?:incremental )?pr reviewer guide/)) {
    const isClean = says(body, /\bno (?:major issues detected|key issues to review)/);
    return ownFindings(readGuide(body)) ?? readStatus(body, isClean);
  }
  if (headedBy(body, /^pr compliance guide/)) {
    return ownFindings(readCompliance(body)) ?? bare('summary');
  }
  return undefined;
}

function readCodeReview(body: Body): Reading {
  const open = Math.max(...COUNTERS.map((counter) => sum(announcedCounts(body, counter))));
  const reading = ownFindings(readEntries(body), open);
  if (!reading) return readStatus(body, says(body, NOTHING_FOUND));
  return hidden(body, /^qodo-summary-omitted-findings$/)
    ? { ...reading, incomplete: true }
    : reading;
}

/** What a sticky without findings says under its heading. */
function readStatus(body: Body, isClean: unknown): Reading {
  if (isClean) return bare('clean');
  if (says(body, /^(?:sorry, something went wrong|failed to generate)/)) return bare('failed');
  const isAtWork = says(
    body,
    /^(?:check back in|looking for bugs|work in progress|new review started)/,
  );
  return bare(isAtWork ? 'noise' : 'unparsed');
}

function readOther(body: Body): Reading | undefined {
  if (headedBy(body, /^(?:review|pr) summary by qodo/)) return bare('summary');
  return byOpening(body, {
    skipped: /^qodo reviews are paused/,
    failed: /^failed to (?:generate|review)/,
    summary: /^(?:pr )?(?:description|type|title)$/,
    reply: /^(?:question:|ask\b)/,
    noise:
      /^(?:qodo is busy|preparing (?:review|suggestions|pr description)|persistent (?:review|suggestions)|pr description updated|ci (?:failure )?feedback|code review by qodo was updated)/,
  });
}

/** A sticky keeps its earlier runs below the latest, as a rule each in a fold that names its commit. */
function splitRuns(body: Body): { latest: Body; history: RunReading[] } {
  const folds = foldsTitled(body, EARLIER_RUN);
  const cut = body.comments.find(({ text }) => EARLIER_RUNS.test(text)) ?? folds[0];
  if (!cut) return { latest: body, history: [] };
  const history =
    folds.length > 0
      ? folds.flatMap((fold) =>
          readEarlier(foldBody(body, fold), EARLIER_RUN.exec(fold.words)?.[1]),
        )
      : readEarlier(body.source.slice(cut.end));
  return { latest: parseBody(body.source.slice(0, cut.start)), history };
}

function readEarlier(source: string, commit?: string): RunReading[] {
  const run = parseBody(source);
  const findings = ownFindings([...readEntries(run), ...readSuggestions(run)])?.findings ?? [];
  return findings.length > 0 ? [{ kind: 'findings', findings, ...(commit && { commit }) }] : [];
}
