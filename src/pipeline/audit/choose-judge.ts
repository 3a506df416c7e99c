import { join } from 'node:path';
import type { Judge } from '../../judges/judge.js';
import type { Work } from '../../judges/llm/estimate.js';
import { describeModel, type LlmSettings, llmSettings } from '../../judges/llm/settings.js';
import { foldName, suggestName } from '../../util/closest-name.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';

const JUDGES = ['local', 'llm'] as const;

export interface JudgeOptions {
  /** `local`, `llm` or a judge of your own. Default: the configuration's, else `local`. */
  judge?: string | Judge | undefined;
  /** The model of the `llm` judge. */
  model?: string | undefined;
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

export interface JudgeCheck {
  ok: boolean;
  message: string;
  /** How to mend it. */
  hint?: string | undefined;
}

export async function chooseJudge(context: Context, options: JudgeOptions): Promise<ChosenJudge> {
  if (typeof options.judge === 'object') return { judge: options.judge, window: 1 };
  if (judgeName(context, options.judge) === 'llm') return chooseLlm(context, options);
  if (options.model !== undefined) {
    throw new UsageError('--model is for the llm judge.', { hint: 'Add --judge llm.' });
  }
  const { createLocalJudge } = await import('../../judges/local/local-judge.js');
  return { judge: createLocalJudge(), window: 1 };
}

/** Whether the judge can be used, and if not how to mend it. It calls no model and costs nothing. */
export async function checkJudge(
  context: Context,
  options: JudgeOptions = {},
): Promise<JudgeCheck> {
  try {
    if (typeof options.judge === 'object' || judgeName(context, options.judge) === 'local') {
      return { ok: true, message: 'The judge runs on this machine and needs no key.' };
    }
    const settings = llmSettingsFor(context, options);
    const message = `The llm judge will send comments to ${describeModel(settings)}; not tried.`;
    return { ok: true, message };
  } catch (error) {
    if (!(error instanceof ReviewgapError)) throw error;
    return { ok: false, message: error.message, hint: error.hint };
  }
}

async function chooseLlm(context: Context, options: JudgeOptions): Promise<ChosenJudge> {
  const settings = llmSettingsFor(context, options);
  const [{ createLlmJudge }, { describeCost }] = await Promise.all([
    import('../../judges/llm/llm-judge.js'),
    import('../../judges/llm/estimate.js'),
  ]);
  const cache = join(context.workspace.paths.data, 'llm-cache');
  return {
    judge: createLlmJudge(settings, cache),
    // Wider than the calls in flight, so that one slow PR does not idle the rest.
    window: settings.concurrency * 4,
    async announceCost(work) {
      const cost = await describeCost(work, settings, cache);
      if (cost) context.reporter.info(cost);
    },
  };
}

function llmSettingsFor(context: Context, { model, maxCalls }: JudgeOptions): LlmSettings {
  if (context.offline) {
    throw new UsageError('The llm judge needs the network, and --offline forbids it.', {
      hint: 'Drop --offline, or use --judge local.',
    });
  }
  return llmSettings({ model, maxCalls }, context.env, context.workspace.config.llm);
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
