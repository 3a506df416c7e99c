import { knownAgentIds } from '../../classify/classify-pull.js';
import { foldName, suggestName } from '../../util/closest-name.js';
import { unique } from '../../util/collections.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';

/** The ids from `--agent`, else from the configuration. Empty means every review bot. */
export function chosenAgents({ workspace }: Context, named: string[] = []): string[] {
  const known = knownAgentIds(workspace.config);
  const where = named.length > 0 ? '' : ` (named in ${workspace.paths.config})`;
  const ids = (named.length > 0 ? named : workspace.config.agents).map((typed) => {
    const id =
      known.find((each) => each === typed) ??
      known.find((each) => foldName(each) === foldName(typed));
    if (id) return id;
    throw new UsageError(`There is no review bot "${typed}"${where}.`, {
      hint: `${suggestName(typed, known)} Declare an in-house one under "customAgents".`,
    });
  });
  return unique(ids).sort();
}
