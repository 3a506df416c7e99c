import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import type { Reading, StatedFinding } from './adapter.js';
import { type Body, hidden, opensWith, says } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { boldTitleKey, grade, PRIORITY_SCALE } from './common/labels.js';
import { permalinkIn, withoutLinkLines } from './common/places.js';
import { atCommit, bare, byOpening, ownFindings, reviewSummary } from './common/readings.js';
import { sections } from './common/sections.js';

const clutter: Clutter = { folds: /^about codex in github/, lines: /^reviewed commit:/ };

const TAG = /^(\*\*)?\[(P\d)\] /;
const BADGE = /^\*\*(?:<sub>){0,2}!\[(P\d) Badge\]/;

export const codex = defineAdapter({
  id: 'codex',
  name: 'OpenAI Codex',
  logins: ['chatgpt-codex-connector'],
  markers: ['### 💡 Codex Review', '<!-- codex-pull-request-review-summary -->'],
  cleanReaction: '+1',
  clutter,
  converses: true,
  readInline: ({ source }) => [readFinding(source)],
  readTopLevel(body) {
    if (hidden(body, /^codex-pull-request-review-summary$/)) return readStatusTable(body);
    // A mention can start a task that reviews in free prose.
    if (opensWith(body, /^(?:code )?review(?: findings?)?$|^findings$/)) return bare('unparsed');
    if (says(body, /^view task →$/)) return bare('reply');
    const reading = readOwnFindings(body) ?? readHeadline(body);
    const named = /\*\*Reviewed commit:\*\* `?([\da-f]{7,40})\b/.exec(body.source)?.[1];
    return reading && atCommit(reading, named ?? permalinkIn(body.source)?.commit);
  },
});

function readFinding(source: string): StatedFinding {
  const tagged = cleanText(source, clutter).replace(/^\*\* +/, '**');
  const text = tagged.replace(TAG, '$1');
  const label = BADGE.exec(source.trimStart())?.[1] ?? TAG.exec(tagged)?.[2];
  const severity = grade(PRIORITY_SCALE, label);
  return { text, severity, ...boldTitleKey(text) };
}

/** Findings that it could not place inline: each a permalink, then a badge and a title. */
function readOwnFindings(body: Body): Reading | undefined {
  const entries = sections(
    body,
    ({ text }, previous) => BADGE.test(text) && { ...permalinkIn(previous?.text ?? '')?.place },
  );
  return ownFindings(
    entries.map(({ head, first, rest }) => ({
      ...readFinding(`${first}\n${withoutLinkLines(rest)}`),
      ...head,
    })),
  );
}

function readHeadline(body: Body): Reading | undefined {
  if (opensWith(body, /^codex review(?:$|: here are some)/)) return reviewSummary();
  return byOpening(body, {
    clean: /^codex review: (?:didn't|did not) find any major issues/,
    skipped: /^codex usage limits have been reached|^to use codex here/,
    failed: /^(?:codex review: )?something went wrong|^codex couldn't complete/,
    unparsed: /^codex review\b/,
  });
}

/** "Completed" does not say what was found; only the hidden state does. */
function readStatusTable(body: Body): Reading {
  const row = body.phrases.find(({ words }) => words.startsWith('| code review |'));
  if (row?.words.includes('| failed')) return bare('failed');
  const state = hidden(body, /^codex-review-state:.{0,20}"code_review": ?(\{[^{}]*\})/)?.[1] ?? '';
  const isClean = /"has_any_findings": ?false/.test(state) && /"status": ?"completed"/.test(state);
  if (!isClean) return bare('summary');
  return atCommit(bare('clean'), /"commit_sha": ?"([\da-f]{7,40})"/.exec(state)?.[1]);
}
