import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import { foldsTitled } from '../../text/markdown/folds.js';
import { type Markup, parseMarkup } from '../../text/markdown/parse.js';
import type { AgentPost, Reading, StatedFinding } from './adapter.js';
import { type Body, headedBy, hidden, opensWith } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { grade, type Scale } from './common/labels.js';
import { placeNamed, type StatedPlace } from './common/places.js';
import { readPluginReview } from './common/plugin-review.js';
import { bare, byOpening, ownFindings, reviewSummary } from './common/readings.js';
import { listEntries, partsTitled } from './common/sections.js';

const REASONING = /^(?:extended reasoning|why this was flagged)/;

const clutter: Clutter = {
  folds: REASONING,
  lines: /^(?:generated with claude code|(?:- )?if this code review was useful|fix this →$)/,
};

const SCALE: Scale = { '🔴': 'high', '🟡': 'low', '🟣': 'info' };
const MARK = /^(\*\*)?(🔴|🟡|🟣)\ufe0f?\s*(?:(?:nit )?\(optional\):? )?/u;
const ADDITIONAL = /^additional findings\b/;
const NOTHING_FOUND =
  /^code review found no issues|^i reviewed this pr and (?:didn't|did not) find any bugs/;
const SERVICE_PASSES =
  /^lgtm\b|\bi (?:found no|(?:didn't|did not) find any) (?:new )?(?:bugs|issues)\b/;
const NOTHING_NEW = /^(?:no new blocking issues|nothing blocking|nothing new to post)\b/;
const REVIEW_WORD = /review|revue|revis[iã]|レビュー|审查|评审|審查|리뷰|ревью/;

export const claude = defineAdapter({
  id: 'claude',
  name: 'Claude',
  logins: ['claude'],
  markers: [
    'If this code review was useful, please react',
    'Checked for bugs and CLAUDE.md compliance',
    '**Claude finished @',
    '**Claude encountered an error',
    'Claude Code is working…',
    '<!-- bhrv:',
  ],
  overwritesRuns: true,
  clutter,
  summaryRetellsThreads: true,
  readInline: (body) => [readFinding(body)],
  readTopLevel: (body, post) =>
    readPluginReview(body, clutter) ??
    (post.channel === 'review' ? readAdditionalFindings(body) : undefined) ??
    readNotice(body) ??
    readProse(body, post),
});

function readFinding(source: string | Markup): StatedFinding {
  const text = cleanText(source, clutter);
  return { text: text.replace(MARK, '$1'), severity: grade(SCALE, MARK.exec(text)?.[2]) };
}

/** What the hosted service could not place on a line of the diff. */
function readAdditionalFindings(body: Body): Reading | undefined {
  const [section] = partsTitled(body, ADDITIONAL, /^still open from/);
  if (section === undefined) return undefined;
  const findings = listEntries(parseMarkup(section), /^(?:[-*]|\d{1,3}\.) /).map((entry) => ({
    ...readFinding(entry),
    ...leadingPlace(entry),
  }));
  return ownFindings(findings, 1);
}

function leadingPlace(entry: string): StatedPlace | undefined {
  return placeNamed(/^[^`\n]{0,20}`([^`\n]{1,400})`/.exec(entry)?.[1] ?? '');
}

function readNotice(body: Body): Reading | undefined {
  if (headedBy(body, /^this repository is configured for manual code reviews/))
    return bare('skipped');
  return byOpening(body, {
    failed: /^(?:claude|code review) encountered an error|^code review (?:failed|timed out)/,
    skipped:
      /^(?:claude )?(?:code )?review (?:was )?skipped|^(?=.{0,160}\b(?:reached|exceeded)).{0,120}\bspend (?:cap|limit)\b/,
    noise: /^claude (?:code is )?working|^(?:code )?review in progress$/,
  });
}

/** No rule can count the points of a review in free prose, so that is unparsed. */
function readProse(body: Body, { channel, threadCount }: AgentPost): Reading | undefined {
  if (opensWith(body, /^claude finished (?:@|the task)/))
    return bare(isReview(body) ? 'unparsed' : 'reply');
  if (channel !== 'review') return undefined;
  if (opensWith(body, NOTHING_FOUND)) return bare('clean');
  const isService = hidden(body, /^bhrv:/) || foldsTitled(body, REASONING).length > 0;
  if (!isService) return threadCount > 0 ? reviewSummary() : undefined;
  if (opensWith(body, SERVICE_PASSES)) return bare('clean');
  return reviewSummary(headedBy(body, NOTHING_NEW) ? 'clean' : 'unparsed');
}

/** The Action does whatever it was asked. Its headings tell a review from a change to the code. */
function isReview({ phrases }: Body): boolean {
  const headings = phrases.slice(1).filter(({ text }) => /^(?:#|\*\*)/.test(text));
  return (headings.length > 0 ? headings : phrases).some(
    ({ words }) => REVIEW_WORD.test(words) && !/^(?:address|fix|appl|implement|resolv)/.test(words),
  );
}
