import { describeNotice } from '../../classify/notices.js';
import { type GatherResult, isComplete, type Missing } from '../../gather/gather-result.js';
import { groupBy } from '../../util/collections.js';
import { counted } from '../../util/text.js';
import { describePeriod } from '../../workspace/period.js';
import type { SharedFlags } from '../options.js';
import { nextStep } from './phrases.js';

const NAMES_SHOWN = 5;

interface Asked extends SharedFlags {
  from?: string;
}

export function gatherSummary(result: GatherResult, asked: Asked): string[] {
  const lines = [describeCounts(result, asked)];
  if (asked.from === undefined) lines.push(describeUsage(result));
  const machines = result.notices.filter(({ type }) => type === 'machine-account');
  if (machines.length > 0) {
    lines.push(`Left out as machines: ${machines.map(({ subject }) => subject).join(', ')}.`);
  }
  if (!isComplete(result.missing)) {
    const next =
      asked.from === undefined
        ? 'Run the command again to go on from here.'
        : 'Mend or remove the files named above, and import again.';
    lines.push(`Incomplete. What was read is stored. ${next}`);
  } else if (result.listed > 0) lines.push(nextStep('report', asked));
  return lines;
}

/** `missing` is there only if something is. */
export function gatherJson({
  listed,
  fetched,
  unchanged,
  failed,
  requests,
  missing,
}: GatherResult): object {
  return { listed, fetched, unchanged, failed, requests, ...(!isComplete(missing) && { missing }) };
}

export function gatherWarnings({ missing, hints, notices }: GatherResult): string[] {
  const problems = describeMissing(missing);
  return [
    ...notices.map((notice) => `${describeNotice(notice)} See ${notice.url}`),
    ...problems.map((text, index) =>
      index === problems.length - 1 ? [text, ...hints].join('\n') : text,
    ),
  ];
}

/** One sentence for each cause. */
export function describeMissing({ files, repos, periods, pulls }: Missing): string[] {
  return [
    ...files.map((problem) => `Left out of the import: ${problem}`),
    ...[...groupBy(repos, ({ reason }) => reason)].map(
      ([reason, group]) => `Could not read ${someOf(group.map(({ repo }) => repo))}. ${reason}`,
    ),
    ...[...groupBy(periods, ({ period }) => describePeriod(period))].map(
      ([days, group]) => `Never gathered: ${days} of ${someOf(group.map(({ repo }) => repo))}.`,
    ),
    ...[...groupBy(pulls, ({ reason }) => reason)].map(
      ([reason, group]) => `Could not fetch ${someOf(group.map(({ pr }) => pr))}. ${reason}`,
    ),
  ];
}

function describeCounts(result: GatherResult, { from, since, until }: Asked): string {
  const { listed, fetched, unchanged, failed, period } = result;
  const where = describeRepos(result);
  if (from !== undefined && fetched + unchanged === 0) {
    return `No PRs were imported: ${from} holds no readable one that closed${(since ?? until) ? ' in that period' : ''}.`;
  }
  if (listed === 0)
    return `No PRs closed in ${where} from ${describePeriod(period)}. Try a longer period with --since.`;
  const counts = Object.entries({
    [from === undefined ? 'fetched' : 'imported']: fetched,
    unchanged,
    failed,
  }).map(([name, count]) => `${count.toLocaleString('en-US')} ${name}`);
  return `${counted(listed, 'PR')} closed in ${where} from ${describePeriod(period)}: ${counts.join(', ')}.`;
}

/** Nothing is known of a repository that could not be read, so no count may speak for it. */
function describeRepos({ repos, missing }: GatherResult): string {
  const all = counted(repos.length, 'repository', 'repositories');
  if (missing.repos.length > 0) return `${repos.length - missing.repos.length} of ${all}`;
  return repos.length > 1 ? all : repos.join();
}

function describeUsage({ requests, budget }: GatherResult): string {
  const made = counted(requests, 'request');
  if (!budget) return `${made}.`;
  const [remaining, limit] = [budget.remaining, budget.limit].map((count) =>
    count.toLocaleString('en-US'),
  );
  return `${made}; ${remaining} of ${limit} ${budget.unit} left until ${budget.resets_at.slice(11, 16)} UTC.`;
}

export function someOf(names: string[]): string {
  const more = names.length - NAMES_SHOWN;
  return (
    names.slice(0, NAMES_SHOWN).join(', ') +
    (more > 0 ? ` and ${more.toLocaleString('en-US')} more` : '')
  );
}
