import type { DatedChange, MineInput } from '../../mine/input.js';
import { day } from '../../taxonomy/schema.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { toTimestamp } from '../../workspace/period.js';
import { agentNamed } from '../audit/agents.js';
import type { ReportOptions } from '../options.js';

/** What the options and the configuration ask of mining. */
export type MineSettings = Pick<MineInput, 'costs' | 'changes' | 'risk'>;

export function mineSettings(context: Context, { changedOn, risk }: ReportOptions): MineSettings {
  const { config, paths } = context.workspace;
  const idOf = (typed: string) => agentNamed(config, typed, ` (named in ${paths.config})`);
  const configured = (config.changes ?? []).map((change) => ({
    ...change,
    agent: change.agent && idOf(change.agent),
  }));
  return {
    costs: new Map(Object.entries(config.costs ?? {}).map(([id, cost]) => [idOf(id), cost])),
    changes: changedOn === undefined ? configured : [parseChange(changedOn, context.now)],
    risk: risk === undefined ? undefined : parseRisk(risk),
  };
}

function parseChange(text: string, now: Date): DatedChange {
  const date = day.safeParse(text.trim()).data;
  if (date && date <= toTimestamp(now)) return { date, isAskedFor: true };
  throw new UsageError(`--changed-on "${text}" is ${date ? 'in the future' : 'not a date'}.`, {
    hint: 'Give the day of the change, such as 2026-03-01.',
  });
}

/** Reads `10` or `10%`, and gives 0.1. */
function parseRisk(given: string | number): number {
  const [, digits, sign] = /^(\d*\.?\d+)\s*(%?)$/.exec(String(given).trim()) ?? [];
  const percent = Number(digits);
  if (!(percent >= 0.01 && percent < 100)) {
    throw new UsageError(`--risk "${given}" is not a percentage from 0.01 to under 100.`, {
      hint: 'To allow a serious gap on one PR in ten, write --risk 10.',
    });
  }
  // The report's JSON gives the risk as a fraction, so people type one too.
  if (percent < 1 && !sign) {
    throw new UsageError(`--risk "${given}" could be a fraction or a percentage.`, {
      hint: `Write ${Number((100 * percent).toPrecision(6))}% or ${percent}%.`,
    });
  }
  return percent / 100;
}
