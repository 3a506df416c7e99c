import { existsSync } from 'node:fs';
import { readCorrections } from '../../audit/corrections/corrections-file.js';
import { describePresets, presetsOnPath } from '../../judges/program/locate.js';
import { assertSound, readStore } from '../../store/store.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { chosenAgents } from '../audit/agents.js';
import { correctionProblems } from '../audit/check-corrections.js';
import { checkJudge, type JudgeOptions } from '../audit/choose-judge.js';
import type { ScopeOptions } from '../options.js';
import { loadTaxonomy } from '../taxonomy/pin.js';
import { type CheckResult, check, type DoctorCheck, skipped } from './check.js';
import { GITHUB_CHECKS, githubChecks } from './github-checks.js';

const LATER_CHECKS = ['database', 'taxonomy', 'corrections', 'judge', ...GITHUB_CHECKS];

/** Checks all that a report needs. A bad configuration is one of them, so it opens the context. */
export async function diagnose(
  openContext: () => Promise<Context>,
  options: ScopeOptions & JudgeOptions,
): Promise<DoctorCheck[]> {
  const node = await check('node', () => checkNode(process.versions.node));
  const configuration = await check('configuration', async () => checkConfig(await openContext()));
  const context = await openContext().catch(() => undefined);
  if (!context)
    return [node, configuration, ...skipped(LATER_CHECKS, 'Mend the configuration first.')];

  const { paths } = context.workspace;
  const database = await check('database', () => checkDatabase(paths.database));
  const hostSource = database.status === 'ok' ? paths.database : ':memory:';
  return [
    node,
    configuration,
    database,
    await check('taxonomy', () => `${counted(loadTaxonomy(context).topics.length, 'topic')}.`),
    await check('corrections', () => checkCorrections(context, database.status === 'ok')),
    await check('judge', async () => {
      const { ok, message, hint } = await checkJudge(context, options);
      const found = describePresets(presetsOnPath(context.env));
      return { status: ok ? 'ok' : 'failed', message: `${message} ${found}`, hint };
    }),
    ...(await githubChecks(context, options, hostSource).catch(() =>
      skipped(GITHUB_CHECKS, 'Mend the database first.'),
    )),
  ];
}

export function checkNode(version: string): CheckResult | string {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) {
    return `Node ${version}.`;
  }
  const hint = 'Install Node 20.19, or 22.12 or later, and then reviewgap again.';
  return { status: 'failed', message: `Node ${version} is not supported.`, hint };
}

function checkConfig(context: Context): string {
  const { root, paths } = context.workspace;
  chosenAgents(context);
  return existsSync(paths.config) ? paths.config : `None, which is fine. The workspace is ${root}.`;
}

async function checkCorrections(
  context: Context,
  canReadPulls: boolean,
): Promise<CheckResult | string> {
  const total = counted(
    readCorrections(context.workspace.paths.corrections).entries.length,
    'correction',
  );
  const problems = canReadPulls ? await correctionProblems(context) : [];
  if (problems.length === 0) return `${total}.`;
  const named = problems.map(({ place, problem }) => `${place}: ${problem}`).join(' ');
  const hint = 'Mend or remove those entries.';
  return { status: 'warning', message: `${total}, not all of which apply. ${named}`, hint };
}

async function checkDatabase(path: string): Promise<string> {
  await readStore(path, (store) => assertSound(store, path));
  return existsSync(path) ? `${path} is sound.` : 'SQLite works. Nothing is gathered yet.';
}
