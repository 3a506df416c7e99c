import { existsSync } from 'node:fs';
import pLimit from 'p-limit';
import { DEFAULT_JUDGE, PERSON } from '../../judges/registry.js';
import type { Figures } from '../../mine/figures/figures.js';
import { type PrivateServer, servePrivately } from '../../report/open/private-server.js';
import { foldName } from '../../util/closest-name.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import { silentReporter } from '../../util/reporter.js';
import type { Context } from '../../workspace/context.js';
import type { ReportOptions } from '../options.js';
import { mineReport } from '../report/report.js';
import { parsePercent } from '../report/sample.js';
import { likeLastReport } from './last-report.js';
import { enoughPercent, personsSample } from './person-answers.js';
import { routesFor } from './routes.js';

export interface OpenOptions extends ReportOptions {
  /** With `verify`: the judge whose stored answers correct the figures. Default: a person. */
  judge?: string | undefined;
  port?: number | undefined;
}

/** Serves the report of what is already gathered. It reaches neither GitHub nor a model. */
export async function openReport(
  given: Context,
  { port = 0, verify, judge, ...chosen }: OpenOptions = {},
): Promise<PrivateServer> {
  if (judge !== undefined && verify === undefined) {
    throw new UsageError('"open" asks no judge, so --judge goes only with --verify.', {
      hint: 'Without it, the page shows the best answers that are stored.',
    });
  }
  if (!existsSync(given.workspace.paths.database)) {
    throw new ReviewgapError(`Nothing has been gathered in ${given.workspace.root}.`, {
      hint: 'Run "reviewgap report" first, or name another workspace with --dir.',
      code: 'not-gathered',
    });
  }
  const percent = verify === undefined ? undefined : parsePercent(verify, '--verify');
  const scopeOptions = await likeLastReport(given, chosen);
  const context = { ...given, offline: true, reporter: silentReporter };
  const mine = async (verifying: number | undefined, within: Context = context) => {
    const options = { ...scopeOptions, ...judging(verifying, judge) };
    return (await mineReport(within, options)).figures;
  };
  // The first run tells of its progress, and refuses a wrong option before anything listens.
  const first = await mine(percent, { ...given, offline: true });
  const { scope } = first;
  const share = percent ?? (await enoughPercent(context, scope));
  const sample = () => personsSample(context, scope, share);

  // Verified figures are shown if they were asked for, or once a person has begun to verify.
  let hasBegun = hasPersonsAnswers(first);
  async function currentFigures(): Promise<Figures> {
    const figures = await mine(hasBegun ? share : percent);
    if (percent !== undefined || hasPersonsAnswers(figures) === hasBegun) return figures;
    hasBegun = !hasBegun;
    return mine(hasBegun ? share : undefined);
  }
  const inTurn = pLimit(1);
  const figures = sharedWhileWaiting(inTurn, currentFigures);
  return servePrivately(routesFor({ context, scope, figures, sample, inTurn }), port);
}

function hasPersonsAnswers({ judges }: Figures): boolean {
  return judges.some(({ name }) => name === PERSON.name);
}

function judging(verify: number | undefined, judge = PERSON.name): ReportOptions {
  if (verify === undefined) return { judge: DEFAULT_JUDGE };
  return { verify, judge, existingOnly: foldName(judge) !== PERSON.name };
}

/** Ten quick edits cost two runs: the one under way, and one more that all the rest wait for. */
function sharedWhileWaiting<T>(inTurn: ReturnType<typeof pLimit>, work: () => Promise<T>) {
  let waiting: Promise<T> | undefined;
  return (): Promise<T> => {
    waiting ??= inTurn(() => {
      waiting = undefined;
      return work();
    });
    return waiting;
  };
}
