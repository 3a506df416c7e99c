import type { BotFindings } from '../../mine/digest.js';
import type { ReportedFinding } from '../../mine/figures/common.js';
import type { Caveat, RateChange } from '../../mine/figures/trend.js';
import { FEWEST_LINES, type FileKind, type SizeGroup } from '../../mine/pulls/pull-kinds.js';
import type { RetroAgreement } from '../../model/audit.js';
import type { DiagnosticCategory } from '../../model/diagnostic-category.js';
import type { Severity } from '../../model/finding.js';
import { unique } from '../../util/collections.js';
import { whole } from '../numbers.js';
import { badge, type Inline, listed, type Rich, rich, strong } from '../rich-text.js';

export const STATUS_LABELS: Record<ReportedFinding['status'], string> = {
  missed: 'missed',
  'under-rated': 'under-rated',
  'not-seen': 'not seen',
  unreviewed: 'the bot did not review',
  matched: 'matched',
};

export const SEVERITY_LABELS: Record<Severity, string> = {
  critical: 'critical',
  high: 'high',
  medium: 'medium',
  low: 'low',
  info: 'info',
  unknown: 'not stated',
};

export const RECEPTION_LABELS: Record<BotFindings['reception'], string> = {
  accepted: 'accepted',
  changed: 'followed by a change to the lines',
  rejected: 'rejected',
  ignored: 'ignored',
  unknown: 'with no clear sign',
};

const { small, medium, large } = FEWEST_LINES;
export const SIZE_LABELS: Record<SizeGroup, string> = {
  tiny: `PRs of under ${small} lines`,
  small: `PRs of ${small} to ${medium - 1} lines`,
  medium: `PRs of ${medium} to ${large - 1} lines`,
  large: `PRs of ${whole(large)} lines or more`,
};

export const FILE_KIND_LABELS: Record<FileKind, string> = {
  dependencies: 'lists of dependencies',
  ci: 'CI workflows',
  tests: 'test files',
  docs: 'documentation files',
  configuration: 'configuration files',
  code: 'source code',
};

export const RETRO_LABELS: Record<RetroAgreement, string> = {
  agrees: 'agreed',
  retro_missed_gap: 'left out a gap',
  retro_overstated_gap: 'overstated a gap',
  no_retro: 'had no retro',
};

export const REMEDIES: Record<DiagnosticCategory, string> = {
  'missing-context': 'Give the bot more to read: callers, linked issues and related code.',
  'missing-test-coverage': 'Ask for tests of changed behaviour, or gate on their coverage.',
  'missing-ci-gate': 'Add a check to CI. A tool finds these more surely than a prompt.',
  'missing-skill-guidance': "Add a rule to the bot's instructions.",
  'insufficient-repo-documentation': 'Write the convention down in the repository.',
};

export const DIRECTIONS: Record<RateChange['direction'], Inline> = {
  growing: badge('growing', 'bad'),
  shrinking: badge('shrinking', 'good'),
  steady: badge('steady'),
  'too-few-to-tell': 'too few to tell',
};

export const CAVEATS: Record<Caveat, string> = {
  judge: 'the comments were sorted in another way',
  taxonomy: 'the list of topics changed',
  'repository-mix': 'the mix of repositories changed',
  'bot-mix': 'the mix of bots changed',
  incomplete: 'some PRs are missing',
};

export function caution(caveats: Caveat[]): Rich | false {
  const reasons = unique(caveats).map((id) => CAVEATS[id]);
  return reasons.length > 0 && rich`${strong('Take care:')} ${listed(reasons)}.`;
}
