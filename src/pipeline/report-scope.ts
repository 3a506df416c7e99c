import { isImported } from '../gather/imported.js';
import { type LastGather, loadFact } from '../store/facts.js';
import { allRepos, findRepo } from '../store/repos.js';
import type { Store } from '../store/tables.js';
import { unique } from '../util/collections.js';
import { ReviewgapError } from '../util/errors.js';
import { counted } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import { describePeriod, type Period, parsePeriod } from '../workspace/period.js';
import {
  choiceInOptions,
  defaultChoice,
  isChosen,
  type RepoChoice,
  type ScopeOptions,
} from './scope.js';

export interface ReportPlan {
  period: Period;
  /** The user named no end, so the period runs up to the present. */
  endsNow: boolean;
  /** The repositories that are taken from the store as they are. */
  local: string[];
  /** What to ask GitHub for, its names as far as known, and whether the store has any of it. */
  remote: { choice: RepoChoice; known: string[]; hasData: boolean } | null;
  /** What the last import had to leave out, if the report covers that import. */
  badFiles: string[];
}

/** Flags come first, then the last gather, then the configuration and the git remote. */
export async function planReport(
  context: Context,
  store: Store,
  options: ScopeOptions,
): Promise<ReportPlan> {
  const last = await loadFact(store, 'last_gather');
  const given = choiceInOptions(context, options);
  const lastPeriod =
    options.since === undefined && options.until === undefined ? last?.period : undefined;
  const period = lastPeriod ?? parsePeriod(options, context.now);
  const choice =
    given ?? (last ? { repos: last.repos, org: null, host: null } : defaultChoice(context));
  if (last) sayWhatIsTaken(context, last, { period: Boolean(lastPeriod), repos: !given });

  const repeated = last?.import && lastPeriod ? last.repos : [];
  const { local, remote } = await splitChoice(context, store, choice, repeated);
  const coversImport = last?.repos.some((name) => local.includes(name));
  return {
    period,
    endsNow: !lastPeriod && options.until === undefined,
    local,
    remote,
    badFiles: (coversImport && last?.import?.bad_files) || [],
  };
}

/** `justImported` need no network even if they were once gathered from GitHub. */
async function splitChoice(
  context: Context,
  store: Store,
  choice: RepoChoice,
  justImported: string[],
): Promise<Pick<ReportPlan, 'local' | 'remote'>> {
  const chosen = (await allRepos(store))
    .map(({ name }) => name)
    .filter((name) => isChosen(choice, name));
  const local: string[] = [];
  const others: string[] = [];
  for (const name of await storedNames(store, [...choice.repos, ...chosen])) {
    const isLocal =
      context.offline || justImported.includes(name) || (await isImported(store, name));
    (isLocal ? local : others).push(name);
  }
  if (context.offline && local.length === 0) {
    throw new ReviewgapError(`No repository of ${choice.org?.login} is stored.`, {
      hint: 'Gather it first, or leave out --offline.',
    });
  }
  if (!context.offline && local.some((name) => !justImported.includes(name))) {
    context.reporter.info(
      'What was imported is used as it is. To read it from GitHub, run gather.',
    );
  }
  if (local.length > 0 && others.length === 0) return { local, remote: null };
  const repos = others.filter((name) => !choice.org?.includes(name));
  const stored = await Promise.all(others.map((name) => findRepo(store, name)));
  return {
    local,
    remote: { choice: { ...choice, repos }, known: others, hasData: stored.some(Boolean) },
  };
}

/** Each repository once, under its present name if the store knows it, in order. */
export async function storedNames(store: Store, names: string[]): Promise<string[]> {
  return unique(await Promise.all(names.map((name) => storedName(store, name)))).sort();
}

async function storedName(store: Store, name: string): Promise<string> {
  return (await findRepo(store, name))?.name ?? name;
}

function sayWhatIsTaken(
  { reporter }: Context,
  last: LastGather,
  taken: { period: boolean; repos: boolean },
): void {
  const { length } = last.repos;
  const repos =
    length === 1 ? `repository (${last.repos[0]})` : counted(length, 'repository', 'repositories');
  const parts = [
    taken.period && `period (${describePeriod(last.period)})`,
    taken.repos && repos,
  ].filter(Boolean);
  if (parts.length > 0) reporter.info(`Using the ${parts.join(' and ')} of the last gather.`);
}
