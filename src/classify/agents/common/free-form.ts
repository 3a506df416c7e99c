import type { Severity } from '../../../model/finding.js';
import { cleanText } from '../../../text/markdown/clean-text.js';
import type { Clutter } from '../../../text/markdown/clutter.js';
import type { StatedFinding } from '../adapter.js';
import { type Block, blocksOf } from './blocks.js';
import { says } from './body.js';
import type { BotFormat } from './define-adapter.js';
import { readNote, SIGNATURE } from './free-form-notes.js';
import { grade, PRIORITY_SCALE, type Scale, WORD_SCALE } from './labels.js';
import { permalinkIn, placeNamed, type StatedPlace } from './places.js';
import { readPluginReview } from './plugin-review.js';
import { atCommit, ownFindings, saysNone } from './readings.js';

const clutter: Clutter = {
  lines: new RegExp(`${SIGNATURE.source}|^react with\\b.{0,60}\\buseful`),
};

const SCALE: Scale = {
  ...WORD_SCALE,
  ...PRIORITY_SCALE,
  blocker: 'high',
  major: 'high',
  minor: 'low',
  nit: 'low',
  nitpick: 'low',
  info: 'info',
};
const GRADE = `(${Object.keys(SCALE).join('|')}|suggestion)`;
/** `[high]`, `**High:**` or `P1:`, but not "High memory use". */
const LABEL = new RegExp(
  String.raw`^[^\w[\n]{0,8}(?:\[${GRADE}\]:?|${GRADE}\**:|${GRADE}(?=\*\*\s))\**\s*`,
  'i',
);
const SEVERITY_LINE = new RegExp(String.raw`^severity: ${GRADE}\b`);
const GRADED_HEADING = new RegExp(
  `^${GRADE}(?: (?:priority|severity|issues?|findings?))*(?: \\(\\d+\\))?:?$`,
);
const FINDINGS_HEADING =
  /^(?:\w+ )?(?:findings|issues|problems|bugs|concerns)(?: found)?(?: \(\d+\))?:?$/;
const OTHER_HEADING =
  /\b(?:summary|walkthrough|overview|changes|strengths|positives?|fixed|resolved)\b/;
const NAMED_PLACE = /(?:^|[\s`*([])([\w./-]{1,200}\.\w{1,10}:\d{1,7}(?:-\d{1,7})?)/;
const REVIEWED_COMMIT = /\b(?:reviewed commit|commit reviewed|head sha)\W{1,8}([\da-f]{7,64})\b/i;

/** What most reviewers have in common, for one whose own layout is not known. */
export const freeForm: Omit<BotFormat, 'id' | 'name' | 'logins'> = {
  clutter,
  overwritesRuns: true,
  summaryRetellsThreads: true,
  readInline(body) {
    const finding = readLabelled(cleanText(body, clutter));
    const stated = grade(SCALE, says(body, SEVERITY_LINE)?.[1]);
    return [stated === 'unknown' ? finding : { ...finding, severity: stated }];
  },
  readTopLevel(body, post) {
    // Claude's plugin posts under any login, and its footer is often the only sign of it.
    const listed = readPluginReview(body, clutter);
    if (listed?.kind === 'findings') return listed;
    const findings = blocksOf(body).flatMap((block) => findingIn(block) ?? []);
    const reading = ownFindings(findings) ?? readNote(body, post);
    return reading && atCommit(reading, REVIEWED_COMMIT.exec(body.source)?.[1]);
  },
};

export function readLabelled(text: string): StatedFinding {
  const [label = '', ...names] = LABEL.exec(text) ?? [];
  // In `**[High] Title**` the label must not take the title's opening marks with it.
  const opening = (label.match(/\*\*/g)?.length ?? 0) % 2 === 1 ? '**' : '';
  const rest = text.slice(label.length);
  return { text: rest ? opening + rest : text, severity: grade(SCALE, names.find(Boolean)) };
}

/** Free prose is never counted. A finding has a grade, or is an entry with a place or a heading. */
function findingIn({ isEntry, text, headings }: Block): StatedFinding | undefined {
  const heading = headings.at(-1) ?? '';
  const where = placeIn(text);
  const graded = GRADED_HEADING.exec(heading)?.[1];
  const isListed = graded !== undefined || FINDINGS_HEADING.test(heading) || where !== undefined;
  if (!LABEL.test(text) && !(isEntry && isListed && !OTHER_HEADING.test(heading))) return undefined;
  const finding = readLabelled(cleanText(text, clutter));
  // A tally such as "High: 0" is no finding.
  if (saysNone(finding.text) || /^\d*(?:$|\s?[,|·\n])/.test(finding.text)) return undefined;
  const severity: Severity =
    finding.severity === 'unknown' ? grade(SCALE, graded) : finding.severity;
  return { ...finding, severity, ...where };
}

function placeIn(text: string): StatedPlace | undefined {
  return placeNamed(NAMED_PLACE.exec(text)?.[1] ?? '') ?? permalinkIn(text)?.place;
}
