import { type LastGather, loadFact } from '../../store/facts.js';
import { readStore } from '../../store/store.js';
import type { Store } from '../../store/tables.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import {
  type BaselineChoice,
  describePeriod,
  type Period,
  parseBaseline,
  parsePeriod,
} from '../../workspace/period.js';
import { chosenAgents } from '../audit/agents.js';
import { prepareJudge } from '../audit/choose-judge.js';
import type { ReportOptions } from '../options.js';
import {
  choiceInOptions,
  defaultChoice,
  isChosen,
  type RepoChoice,
  storedNames,
} from '../scope.js';
import { parsePercent } from './sample.js';
import { type MineSettings, mineSettings } from './settings.js';
import { chooseVerifier, type Verifier } from './verifier.js';

/** What a report was asked for: its options, parsed and with their defaults filled in. */
export interface ReportRequest {
  choice: RepoChoice;
  /** What the configuration lists and the report leaves out, though no option asked for that. */
  leftOut: string[];
  period: Period;
  /** What fixed the end of the period. */
  endsAt: 'until-option' | 'last-gather' | 'now';
  /** Undefined means the previous period, if it is already stored. */
  baseline: BaselineChoice | undefined;
  /** None means every review bot. */
  agents: string[];
  samplePercent: number;
  settings: MineSettings;
  /** Null without `--verify`. */
  verifier: Verifier | null;
  /** The options as given, for gathering and judging to take their own from. */
  options: ReportOptions;
}

/** It needs no network, so a slip in an option shows before a long gather and not after it. */
export async function parseReportOptions(
  context: Context,
  options: ReportOptions,
): Promise<ReportRequest> {
  const { now, workspace } = context;
  const samplePercent = parsePercent(options.sample ?? 100);
  const agents = chosenAgents(context, options.agents);
  const settings = mineSettings(context, options);
  const verifier = await chooseVerifier(context, options);
  if (!verifier && !options.existingOnly) prepareJudge(context, options);

  return readStore(workspace.paths.database, async (store) => {
    const last = await loadFact(store, 'last_gather');
    const endsAt = endOfPeriod(options, last);
    const period = last && endsAt === 'last-gather' ? last.period : parsePeriod(options, now);
    const baseline =
      options.baseline === undefined ? undefined : parseBaseline(options.baseline, period, now);
    const { choice, leftOut, isLastGather } = await chooseRepos(context, store, options, last);
    if (last) sayWhatIsTaken(context, last, endsAt === 'last-gather', isLastGather);
    return {
      choice,
      leftOut,
      period,
      endsAt,
      baseline,
      agents,
      samplePercent,
      settings,
      verifier,
      options,
    };
  });
}

function endOfPeriod(
  { since, until }: ReportOptions,
  last: LastGather | undefined,
): ReportRequest['endsAt'] {
  if (until !== undefined) return 'until-option';
  return last && since === undefined ? 'last-gather' : 'now';
}

/**
 * The options come first, then the configuration, then the git remote. The exception is a last
 * gather that read a repository which the configuration lacks: `gather --repo X`, then `report`,
 * is a report on X.
 */
async function chooseRepos(
  context: Context,
  store: Store,
  options: ReportOptions,
  last: LastGather | undefined,
): Promise<Pick<ReportRequest, 'choice' | 'leftOut'> & { isLastGather: boolean }> {
  const given = choiceInOptions(context, options);
  if (given || !last) {
    return { choice: given ?? defaultChoice(context), leftOut: [], isLastGather: false };
  }
  const gathered = { repos: await storedNames(store, last.repos), org: null, host: null };
  const { repos, org } = context.workspace.config;
  if (repos.length === 0 && !org) return { choice: gathered, leftOut: [], isLastGather: true };

  const configured = { ...defaultChoice(context), repos: await storedNames(store, repos) };
  if (gathered.repos.every((repo) => isChosen(configured, repo))) {
    return { choice: configured, leftOut: [], isLastGather: false };
  }
  const leftOut = [
    ...configured.repos.filter((repo) => !isChosen(gathered, repo)),
    ...(org ? [`any repository of ${org} that the last gather did not read`] : []),
  ];
  return { choice: gathered, leftOut, isLastGather: true };
}

function sayWhatIsTaken(
  { reporter }: Context,
  { repos, period }: LastGather,
  takesPeriod: boolean,
  takesRepos: boolean,
): void {
  const named =
    repos.length === 1
      ? `repository (${repos[0]})`
      : counted(repos.length, 'repository', 'repositories');
  const parts = [takesPeriod && `period (${describePeriod(period)})`, takesRepos && named];
  const taken = parts.filter(Boolean).join(' and ');
  if (taken) reporter.info(`Using the ${taken} of the last gather.`);
}
