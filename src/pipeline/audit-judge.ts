import type { Evidence, Judge } from '../audit/judge.js';
import { foldName, suggestName } from '../util/closest-name.js';
import { UsageError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';

const JUDGES = ['local', 'llm'] as const;

export interface JudgeOptions {
  /** `local`, `llm` or a judge of your own. Default: the configuration's, else `local`. */
  judge?: string | Judge | undefined;
  /** The most calls that the `llm` judge may make. */
  maxCalls?: number | undefined;
}

export interface ChosenJudge {
  judge: Judge;
  /** How many PRs to have under way at once. */
  window: number;
  /** For a judge that costs money: says what this evidence will cost, before it is sent. */
  announceCost?: (work: AsyncIterable<Work> | Iterable<Work>) => Promise<void>;
}

export interface Work {
  evidence: Evidence;
  hasRetro: boolean;
}

export async function chooseJudge(context: Context, options: JudgeOptions): Promise<ChosenJudge> {
  if (typeof options.judge === 'object') return { judge: options.judge, window: 1 };
  const { offline, env, reporter } = context;
  judgeName(context, options.judge);
  const { createLocalJudge } = await import('../audit/judges/local/local-judge.js');
  return { judge: await createLocalJudge({ offline, env, reporter }), window: 1 };
}

function judgeName({ workspace }: Context, flag: string | undefined): (typeof JUDGES)[number] {
  const typed = flag ?? workspace.config.judge ?? 'local';
  const name = JUDGES.find((known) => known === foldName(typed));
  if (name) return name;
  const hint =
    foldName(typed) === 'agent'
      ? 'A coding agent judges through "reviewgap audit <pr> --packet" and "--answers".'
      : suggestName(typed, JUDGES);
  throw new UsageError(`There is no judge "${typed}".`, { hint });
}
