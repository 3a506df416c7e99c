import type { AgentAdapter } from '../adapter.js';
import { defineAdapter } from '../common/define-adapter.js';
import { codeReviewGpt, ossCodeRabbit } from './actions.js';
import { generalFormat } from './format.js';

/** Reads a reviewer whose layout is not known, by what most reviewers have in common. */
export function generalAdapter(
  identity: Pick<AgentAdapter, 'id' | 'name'> & Partial<Pick<AgentAdapter, 'logins' | 'markers'>>,
): AgentAdapter {
  return defineAdapter({ logins: [], ...identity, ...generalFormat });
}

/** Text that bears a model's signature but no marker of a known reviewer. */
export const AI_ASSISTED = generalAdapter({
  id: 'ai-assisted',
  name: 'AI-signed comments',
  markers: ['🤖 Generated with [Claude Code]('],
});

const APPS: [id: string, name: string, login: string][] = [
  ['amazon-q', 'Amazon Q Developer', 'amazon-q-developer'],
  ['bito', 'Bito', 'bito-code-review'],
  ['codeant', 'CodeAnt AI', 'codeant-ai'],
  ['continue', 'Continue', 'continue-code-review'],
  ['entelligence', 'Entelligence', 'entelligence-ai-pr-reviews'],
  ['factory', 'Factory Droid', 'factory-droid'],
  ['hyperlint', 'Hyperlint', 'hyperlint-ai'],
  ['kilo', 'Kilo Code', 'kilo-code-bot'],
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
