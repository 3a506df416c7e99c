import { type ConnectOptions, connectGitHub, type GitHub } from '../github/client.js';
import { hostAt } from '../github/host.js';
import { loadFact } from '../store/facts.js';
import type { Store } from '../store/tables.js';
import { UsageError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';

/** Connects to the one GitHub that the workspace serves. Names on another host mean other things. */
export async function connectWorkspace(
  context: Context,
  store: Store,
  options: ConnectOptions = {},
): Promise<GitHub> {
  const served = await loadFact(store, 'api_url');
  const github = connectGitHub(context, { ...options, host: options.host ?? served });
  if (served === undefined || hostAt(served).name === github.host.name) return github;
  const asked = github.host.name;
  throw new UsageError(`This workspace holds PRs from ${hostAt(served).name}, not ${asked}.`, {
    hint: `Use another workspace for ${asked} with --dir, or pass --api-url ${served}.`,
    code: 'other-host',
  });
}
