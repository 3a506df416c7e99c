// Reviewers that run as a GitHub Action, under the workflow's login, and are known only by their text.
import { cleanText } from '../../../text/markdown/clean-text.js';
import type { Clutter } from '../../../text/markdown/clutter.js';
import { parseMarkup } from '../../../text/markdown/parse.js';
import type { StatedFinding } from '../adapter.js';
import { blocksOf } from '../common/blocks.js';
import { defineAdapter } from '../common/define-adapter.js';
import { bare, ownFindings, reviewSummary } from '../common/readings.js';
import { sections } from '../common/sections.js';

const FILE_HEADING = /^\*\*Risk Level \d - (?:\/home\/runner\/work\/[^/]+\/[^/]+\/)?(.+)\*\*$/;

/** One comment with a section for each file. The risk level grades the file, not a finding. */
export const codeReviewGpt = defineAdapter({
  id: 'code-review-gpt',
  name: 'Code Review GPT',
  logins: [],
  markers: ['Powered by [Code Review GPT]'],
  readTopLevel: (body) =>
    ownFindings(
      sections(body, ({ text }) => FILE_HEADING.exec(text.trim())?.[1]).flatMap(({ head, rest }) =>
        findingsOnFile(head, rest),
      ),
    ),
});

function findingsOnFile(path: string, section: string): StatedFinding[] {
  const rule = parseMarkup(section).lines.find(({ visible }) => visible.trim() === '---');
  const own = section.slice(0, rule?.start);
  const entries = blocksOf(own).filter(({ isEntry }) => isEntry);
  const texts = entries.length > 0 ? entries.map(({ text }) => text) : [own];
  return texts.map((text) => ({ text: cleanText(text), severity: 'unknown', path }));
}

const byline: Clutter = { lines: /^coderabbit$/ };

/** The open-source Action that came before CodeRabbit's hosted service. */
export const ossCodeRabbit = defineAdapter({
  id: 'coderabbit-oss',
  name: 'CodeRabbit (open-source Action)',
  logins: [],
  markers: ['by OSS CodeRabbit -->'],
  clutter: byline,
  readTopLevel: (_body, { channel }) => (channel === 'review' ? reviewSummary() : bare('summary')),
});
