import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import { foldBody, foldsTitled } from '../../text/markdown/folds.js';
import { wordsOf } from '../../text/markdown/words.js';
import type { Reading, StatedFinding } from './adapter.js';
import { type Body, hidden, opensWith } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { areaNamed, grade, titled, titleKey, WORD_SCALE } from './common/labels.js';
import { permalinkIn, placeNamed } from './common/places.js';
import {
  atCommit,
  bare,
  byHeadline,
  byOpening,
  ownFindings,
  reviewSummary,
} from './common/readings.js';

const SEVERITY = /^(critical|high|medium|low) severity\b(.{0,60})$/;

const clutter: Clutter = {
  folds: /^(?:additional )?locations|#l\d+(?:-l\d+)?$/,
  lines: new RegExp(
    `${SEVERITY.source}|^(?:was this report helpful|reviewed by cursor bugbot|bugbot autofix is o)`,
  ),
};

const BILLING =
  /This PR is being reviewed by Cursor Bugbot|This is the final PR Bugbot will review/;
const COUNT =
  /^(?:cursor )?bugbot (?:has )?reviewed your changes\b.{0,60} found (no|\d+) (?:new |potential ){0,2}(?:issue|bug)/;

export const bugbot = defineAdapter({
  id: 'bugbot',
  name: 'Cursor Bugbot',
  logins: ['cursor'],
  markers: ['<!-- BUGBOT_REVIEW -->', '<!-- BUGBOT_BUG_ID:', '<!-- LOCATIONS START'],
  clutter,
  converses: true,
  readInline: (body) => [readInline(body)],
  readTopLevel(body) {
    const reading = readFoldedBugs(body) ?? byHeadline(body, COUNT);
    if (!reading) return readNotice(body);
    const named = /\bfor commit [[`]?([\da-f]{7,40})\b/.exec(body.source)?.[1];
    return atCommit(reading, named ?? permalinkIn(body.source)?.commit);
  },
});

function readInline(body: Body): StatedFinding {
  const [opening] = body.phrases;
  const title = /^#{2,4} (?:Bug: )?(.+)/.exec(opening?.text ?? '')?.[1]?.trim() ?? '';
  const rest = title ? body.source.slice(opening?.end) : body;
  const labels = [...body.phrases.slice(0, 2), ...body.comments];
  const label = labels.map(({ text }) => SEVERITY.exec(wordsOf(text))).find(Boolean);
  return {
    text: titled(cleanText(title), cleanText(rest, clutter)),
    severity: grade(WORD_SCALE, label?.[1]),
    ...areaNamed(label?.[2] ?? ''),
    // Its own bug ids are new in every run.
    ...titleKey(title),
  };
}

/** In 2025 the findings were folds in the review body, each with folds for its places. */
function readFoldedBugs(body: Body): Reading | undefined {
  const findings = foldsTitled(body, /^bug: /).map((fold): StatedFinding => {
    const title = fold.title.replace(/^bug: /i, '');
    const inner = foldBody(body, fold);
    return {
      text: titled(title, cleanText(inner, clutter)),
      severity: 'unknown',
      ...(placeNamed(fold.children[0]?.title ?? '') ?? permalinkIn(inner)?.place),
      ...titleKey(title),
    };
  });
  return ownFindings(findings);
}

function readNotice(body: Body): Reading | undefined {
  // A later run overwrites the count of an earlier one, whose threads stay.
  if (hidden(body, /^BUGBOT_REVIEW_STALE$/)) return reviewSummary('clean');
  if (hidden(body, /^CURSOR_AUTOMATION_ID\b/)) return bare('noise');
  if (hidden(body, /^CURSOR_SUMMARY$/)) return bare('summary');
  const notice = byOpening(body, {
    skipped:
      /^(?:cursor )?bugbot (?:couldn't run|could not run|is paused|is not enabled)|too large for bugbot|^skipping bugbot|^you have run out of free bugbot/,
    noise:
      /^(?:your )?(?:cursor )?bugbot free trial|^cursor agent can help|^bugbot autofix is o|^comment .{1,60} to trigger another review/,
    reply: /^(?:cursor )?bugbot autofix\b/,
  });
  if (notice) return notice;
  if (BILLING.test(body.masked)) return bare('noise');
  // Other prose under this login is the coding agent's.
  return opensWith(body, /^(?:cursor )?bugbot\b/) ? bare('unparsed') : undefined;
}
