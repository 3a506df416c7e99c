import type { Model } from '../../judges/model/connection.js';
import type { Context } from '../../workspace/context.js';
import type { JudgeOptions } from '../audit/choose-judge.js';

/**
 * The model that writes rules and proposes topics, if the judge is one. Both work without it, so a
 * judge that is named only in the configuration, and cannot be used now, is passed over.
 */
export async function chosenModel(
  context: Context,
  options: JudgeOptions,
): Promise<Model | undefined> {
  const { checkJudge, chooseJudge } = await import('../audit/choose-judge.js');
  if (options.judge === undefined && options.model === undefined) {
    const { ok, message } = await checkJudge(context, options);
    if (!ok) {
      context.reporter.warn(`${message} Going on without a model.`);
      return undefined;
    }
  }
  return (await chooseJudge(context, options)).model;
}
