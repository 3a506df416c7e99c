import { loadFact, saveFact } from '../../store/facts.js';
import { readStore } from '../../store/store.js';
import type { Context } from '../../workspace/context.js';
import { describePeriod, type Period } from '../../workspace/period.js';
import type { ReportOptions } from '../options.js';
import { choiceInOptions } from '../scope.js';

/** Records what a report covered, so that `open` can show the same. */
export function rememberReport(
  { workspace }: Context,
  { repos, org, include, exclude, agents, sample }: ReportOptions,
  period: Period,
): Promise<void> {
  const last = { period, choice: { repos, org, include, exclude }, agents, sample };
  return readStore(workspace.paths.database, (store) => saveFact(store, 'last_report', last));
}

/** Unless the options name a period, the last report fills in those that they leave out. */
export async function likeLastReport(
  context: Context,
  options: ReportOptions,
): Promise<ReportOptions> {
  if (options.since !== undefined || options.until !== undefined) return options;
  const { database } = context.workspace.paths;
  const last = await readStore(database, (store) => loadFact(store, 'last_report'));
  if (!last) return options;
  context.reporter.info(`Using the period (${describePeriod(last.period)}) of the last report.`);
  return {
    ...options,
    ...last.period,
    ...(!choiceInOptions(context, options) && last.choice),
    agents: options.agents ?? last.agents,
    sample: options.sample ?? last.sample,
  };
}
