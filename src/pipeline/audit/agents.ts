import { knownAgentIds } from '../../classify/classify-pull.js';
import { foldName, suggestName } from '../../util/closest-name.js';
import { unique } from '../../util/collections.js';
import { UsageError } from '../../util/errors.js';
import type { Config } from '../../workspace/config.js';
import type { Context } from '../../workspace/context.js';

/** The ids from `--agent`, else from the configuration. Empty means every review bot. */
export function chosenAgents({ workspace }: Context, named: string[] = []): string[] {
  const { config, paths } = workspace;
  const where = named.length > 0 ? '' : ` (named in ${paths.config})`;
  const typed = named.length > 0 ? named : config.agents;
  return unique(typed.map((name) => agentNamed(config, name, where))).sort();
}

/** The id of the bot that a user means. `where` tells them where they wrote it. */
export function agentNamed(config: Config, typed: string, where: string): string {
  const known = knownAgentIds(config);
  const id =
    known.find((each) => each === typed) ??
    known.find((each) => foldName(each) === foldName(typed));
  if (id) return id;
  throw new UsageError(`There is no review bot "${typed}"${where}.`, {
    hint: `${suggestName(typed, known)} Declare an in-house one under "customAgents".`,
  });
}
