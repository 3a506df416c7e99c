import { judgeKind } from '../../judges/registry.js';
import type { Notice } from '../../model/classified-pull.js';
import { groupBy, unique } from '../../util/collections.js';
import { compareText, excerpt } from '../../util/text.js';
import { describePeriod } from '../../workspace/period.js';
import type { Warning } from '../figures/coverage.js';
import type { JudgeFigures } from '../figures/figures.js';
import type { MineInput } from '../input.js';
import { judgeName } from '../judges.js';
import { cap } from '../tally.js';
import { unjudgedPulls } from '../verification.js';

const MOST_LISTED = 20;
const REASON_LENGTH = 160;

/** What a reader must know before trusting any figure, the gravest first. */
export function mineWarnings(input: MineInput, judges: JudgeFigures[]): Warning[] {
  const { missing, failedAudits, digests, verification } = input;
  const warnings = [
    warn(
      'repos-not-read',
      missing.repos.map(({ repo, reason }) => item(repo, null, reason)),
    ),
    warn(
      'repos-left-out',
      (input.leftOut ?? []).map((repo) => item(repo)),
    ),
    warn(
      'period-not-gathered',
      missing.periods.map(({ repo, period }) => item(repo, null, describePeriod(period))),
    ),
    warn('prs-not-gathered', missing.pulls.map(failure)),
    warn(
      'files-not-imported',
      missing.files.map((file) => item(excerpt(file, REASON_LENGTH))),
    ),
    warn('audits-failed', failedAudits.map(failure)),
    warn(
      'not-verified',
      (verification ? unjudgedPulls(verification) : []).map((pull) =>
        item(pull.pr, null, pull.failure),
      ),
    ),
    warn(
      'partial-prs',
      digests.filter(({ partial }) => partial).map(({ pr, url }) => item(pr, url)),
    ),
    warn(
      'corrections-not-applied',
      (input.badCorrections ?? []).map(({ place, problem }) => item(place, null, problem)),
    ),
    ...noticeWarnings(input.notices),
    warn(
      'mixed-judges',
      areMixed(judges, input) ? judges.map((judge) => item(judgeName(judge))) : [],
    ),
  ].filter(({ total }) => total > 0);
  return input.demo ? [warn('demo', []), ...warnings] : warnings;
}

/** `--verify` means two judges, and the report says so in a place of its own. */
function areMixed(judges: JudgeFigures[], { verification }: MineInput): boolean {
  const others = judges.filter((judge) => !judgeKind(judge).isFree);
  const isByDesign = others.length === 1 && others[0]?.name === verification?.judge;
  return judges.length > (isByDesign ? 2 : 1);
}

function noticeWarnings(notices: Notice[]): Warning[] {
  return [...groupBy(notices, ({ type, subject }) => `${type} ${subject}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, alike]) => {
      const { type, subject } = alike[0] as Notice;
      const items = unique(alike.map(({ url }) => url)).map((url) => item(subject, url));
      return { ...warn(type, items), subject };
    });
}

function warn(type: Warning['type'], items: Warning['items']): Warning {
  const key = ({ name, url, reason }: Warning['items'][number]) => `${name} ${url} ${reason}`;
  const sorted = items.toSorted((a, b) => compareText(key(a), key(b)));
  return { type, subject: null, ...cap(sorted, MOST_LISTED) };
}

function failure({ pr, reason }: { pr: string; reason: string }) {
  return item(pr, null, reason);
}

function item(name: string, url: string | null = null, reason?: string) {
  return { name, url, reason: reason ? excerpt(reason, REASON_LENGTH) : null };
}
