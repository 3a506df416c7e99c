// Reviewers that have no adapter of their own: in-house ones, and those of which little is known.
import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import { parseMarkup } from '../../text/markdown/parse.js';
import type { AgentAdapter, StatedFinding } from './adapter.js';
import { blocksOf } from './common/blocks.js';
import { defineAdapter } from './common/define-adapter.js';
import { freeForm } from './common/free-form.js';
import { bare, ownFindings, reviewSummary } from './common/readings.js';
import { sections } from './common/sections.js';

/** Reads a reviewer whose layout is not known, by what most reviewers have in common. */
export function generalAdapter(
  identity: Pick<AgentAdapter, 'id' | 'name'> & Partial<Pick<AgentAdapter, 'logins' | 'markers'>>,
): AgentAdapter {
  return defineAdapter({ logins: [], ...identity, ...freeForm });
}

/** Text that bears a model's signature but no marker of a known reviewer. */
export const AI_ASSISTED = generalAdapter({
  id: 'ai-assisted',
  name: 'AI-signed comments',
  markers: ['🤖 Generated with [Claude Code]('],
});

const FILE_HEADING = /^\*\*Risk Level \d - (?:\/home\/runner\/work\/[^/]+\/[^/]+\/)?(.+)\*\*$/;

/** One comment with a section for each file. The risk level grades the file, not a finding. */
const codeReviewGpt = defineAdapter({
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
  const entries = blocksOf(parseMarkup(own)).filter(({ isEntry }) => isEntry);
  const texts = entries.length > 0 ? entries.map(({ text }) => text) : [own];
  return texts.map((text) => ({ text: cleanText(text), severity: 'unknown', path }));
}

const byline: Clutter = { lines: /^coderabbit$/ };

/** The open-source Action that came before CodeRabbit's hosted service. */
const ossCodeRabbit = defineAdapter({
  id: 'coderabbit-oss',
  name: 'CodeRabbit (open-source Action)',
  logins: [],
  markers: ['by OSS CodeRabbit -->'],
  clutter: byline,
  readTopLevel: (_body, { channel }) => (channel === 'review' ? reviewSummary() : bare('summary')),
});

const APPS: [id: string, name: string, login: string][] = [
  ['amazon-q', 'Amazon Q Developer', 'amazon-q-developer'],
  ['bito', 'Bito', 'bito-code-review'],
  ['codeant', 'CodeAnt AI', 'codeant-ai'],
  ['continue', 'Continue', 'continue-code-review'],
  ['entelligence', 'Entelligence', 'entelligence-ai-pr-reviews'],
  ['factory', 'Factory Droid', 'factory-droid'],
  ['hyperlint', 'Hyperlint', 'hyperlint-ai'],
  ['kodus', 'Kodus', 'kodus-ai'],
  ['korbit', 'Korbit', 'korbit-ai'],
  ['macroscope', 'Macroscope', 'macroscope-app'],
  ['recurseml', 'Recurse ML', 'recurseml'],
  ['windsurf', 'Windsurf', 'windsurf-bot'],
];

/** Reviewers that are known by name, but whose layouts are known only in part or not at all. */
export const GENERAL_ADAPTERS: readonly AgentAdapter[] = [
  ...APPS.map(([id, name, login]) => generalAdapter({ id, name, logins: [login] })),
  generalAdapter({
    id: 'qwen-code',
    name: 'Qwen Code',
    markers: ['via Qwen Code /review', 'via Qwen Code /qreview'],
  }),
  codeReviewGpt,
  ossCodeRabbit,
  AI_ASSISTED,
];
