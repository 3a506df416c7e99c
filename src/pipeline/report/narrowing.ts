import type { MineInput } from '../../mine/input.js';
import { repoKey } from '../../model/repo-name.js';
import { allRepos } from '../../store/repos.js';
import { readStore } from '../../store/store.js';
import { unique } from '../../util/collections.js';
import type { Context } from '../../workspace/context.js';
import { choiceInOptions, storedNames } from '../scope.js';
import type { ReportRequest } from './request.js';

/** What the workspace knows of and the report was told to leave out, so that it can say so. */
export async function narrowingOf(
  context: Context,
  { agents, options }: ReportRequest,
  covered: { repos: string[]; agents: string[] },
): Promise<Pick<MineInput['scope'], 'otherAgents' | 'otherRepos'>> {
  const known = choiceInOptions(context, options) ? await knownRepos(context) : [];
  const chosen = new Set(covered.repos.map(repoKey));
  return {
    otherAgents: agents.length > 0 ? covered.agents.filter((id) => !agents.includes(id)) : [],
    otherRepos: unique(known.map(repoKey)).filter((key) => !chosen.has(key)).length,
  };
}

function knownRepos({ workspace }: Context): Promise<string[]> {
  return readStore(workspace.paths.database, async (store) => [
    ...(await allRepos(store)).map(({ name }) => name),
    ...(await storedNames(store, workspace.config.repos)),
  ]);
}
