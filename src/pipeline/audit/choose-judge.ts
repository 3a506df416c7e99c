import type { ChosenJudge, Work } from '../../judges/judge.js';
import {
  COMMAND_JUDGE,
  DEFAULT_JUDGE,
  judgeKind,
  judgeNamed,
  type PreparedJudge,
} from '../../judges/registry.js';
import { topicChoices } from '../../taxonomy/taxonomy.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import type { JUDGE_OPTIONS, Options } from '../options.js';
import { loadTaxonomy } from '../taxonomy/pin.js';

export type JudgeOptions = Options<(typeof JUDGE_OPTIONS)[number] | 'judgeCommand'>;

export interface JudgeCheck {
  ok: boolean;
  message: string;
  /** How to mend it. */
  hint?: string | undefined;
}

export async function chooseJudge(context: Context, options: JudgeOptions): Promise<ChosenJudge> {
  return prepareJudge(context, options).load(() => topicChoices(loadTaxonomy(context)));
}

/** Whether the judge can be used, and if not how to mend it. */
export async function checkJudge(
  context: Context,
  options: JudgeOptions = {},
): Promise<JudgeCheck> {
  try {
    return { ok: true, message: prepareJudge(context, options).summary };
  } catch (error) {
    if (!(error instanceof ReviewgapError)) throw error;
    return { ok: false, message: error.message, hint: error.hint };
  }
}

/** Says what some work will cost, before any of it is sent. */
export async function announceCost(
  { reporter }: Context,
  { describeCost }: ChosenJudge,
  work: AsyncIterable<Work> | Iterable<Work>,
): Promise<void> {
  const cost = await describeCost?.(work);
  if (cost) reporter.info(cost);
}

/** Refuses a judge that cannot be used. It calls no model and costs nothing. */
export function prepareJudge(context: Context, options: JudgeOptions): PreparedJudge {
  const { judge, model, maxCalls, judgeCommand } = options;
  if (typeof judge === 'object') {
    return { summary: "The judge is the program's own.", load: async () => ({ judge, window: 1 }) };
  }
  const name = judgeNamed(judge ?? context.workspace.config.judge ?? DEFAULT_JUDGE);
  const { prepare, isRemote } = judgeKind({ name });
  if (typeof prepare === 'string') {
    throw new UsageError(`reviewgap cannot run the ${name} judge itself.`, { hint: prepare });
  }
  if (judgeCommand?.length && name !== COMMAND_JUDGE) {
    throw new UsageError('A program is for the command judge.', { hint: 'Add --judge command.' });
  }
  // A program of the user's own may well be a model on this machine.
  if (isRemote && context.offline && name !== COMMAND_JUDGE) {
    throw new UsageError(`The ${name} judge needs the network, and --offline forbids it.`, {
      hint: 'Drop --offline, or use --judge local.',
    });
  }
  if (!isRemote && model !== undefined) {
    throw new UsageError('--model is for a judge that asks a model.', {
      hint: 'Add --judge llm, or --judge claude.',
    });
  }
  return prepare(context, { model, maxCalls, judgeCommand });
}
