import { auditPath, readAudit, writeAudit } from '../../audit/audit-files.js';
import type { AuditJob } from '../../audit/audit-pull.js';
import { correctionsByPull } from '../../audit/corrections/corrections-file.js';
import { hasInputs, inputsOf, shortDigest } from '../../audit/freshness.js';
import { classifierStamp, knownAgentIds } from '../../classify/classify-pull.js';
import type { Audit } from '../../model/audit.js';
import { formatPullRef, type PullRef, parsePullRef } from '../../model/pull-ref.js';
import { foldName, suggestName } from '../../util/closest-name.js';
import { unique } from '../../util/collections.js';
import { ReviewgapError, UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { openPulls, type StoredPulls } from '../stored-pulls.js';
import { moveRenamedAudits, presentCorrections } from './renames.js';

/** A stored PR in one state. Unlike a `PullKey`, it may be open. */
export interface PullState extends PullRef {
  head_sha: string;
  fingerprint: string;
}

/** A workspace's audit files, with the agents and corrections of one run. */
export interface Desk {
  pathOf(ref: PullRef): string;
  /** With `force`, a file that makes no sense counts as none. One in a newer format never does. */
  stored(ref: PullRef, force?: boolean): Audit | undefined;
  /** Whether the audit has this PR's inputs. It does not load the PR, so it is cheap. */
  isCurrent(audit: Audit, state: PullState): boolean;
  job(state: PullState): Promise<AuditJob>;
  stateOf(ref: PullRef): Promise<PullState>;
  save(ref: PullRef, audit: Audit): Audit;
}

export async function openDesk(
  context: Context,
  pulls: StoredPulls,
  named: string[] = [],
): Promise<Desk> {
  const { config, paths } = context.workspace;
  const agents = chosenAgents(context, named);
  const classifier = classifierStamp(config);
  await moveRenamedAudits(context, pulls);
  const correctionsOf = correctionsByPull(await presentCorrections(context, pulls));
  const pathOf = (ref: PullRef): string => auditPath(paths.audits, ref);
  const inputsFor = (key: PullState): Audit['inputs'] =>
    inputsOf({ key, classifier, agents, corrections: correctionsOf(key) });
  const load = async (ref: PullRef) => (await pulls.classified(ref)) ?? refuseUnstored(ref);

  return {
    pathOf,
    stored: (ref, force = false) => readStored(pathOf(ref), force),
    isCurrent: (audit, state) => hasInputs(audit, inputsFor(state)),
    job: async (state) => ({
      pull: await load(state),
      agents,
      corrections: correctionsOf(state),
      inputs: inputsFor(state),
    }),
    async stateOf(ref) {
      const key = await pulls.key(ref);
      if (key) return key;
      const pull = await load(ref);
      const { repo, number } = parsePullRef(pull.pr);
      return { repo, number, head_sha: pull.head_sha, fingerprint: shortDigest(pull) };
    },
    save(ref, audit) {
      writeAudit(pathOf(ref), audit);
      return audit;
    },
  };
}

export async function withDesk<T>(
  context: Context,
  agents: string[] | undefined,
  work: (desk: Desk, pulls: StoredPulls) => Promise<T>,
): Promise<T> {
  const pulls = await openPulls(context);
  try {
    return await work(await openDesk(context, pulls, agents), pulls);
  } finally {
    await pulls.close();
  }
}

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

function readStored(path: string, force: boolean): Audit | undefined {
  try {
    return readAudit(path);
  } catch (cause) {
    if (!(cause instanceof ReviewgapError) || cause.code !== 'bad-file') throw cause;
    if (force) return undefined;
    const hint = 'Mend the file, or delete it to audit the pull request again.';
    throw new ReviewgapError(cause.message, { hint, code: cause.code, cause });
  }
}

function refuseUnstored(ref: PullRef): never {
  throw new ReviewgapError(`${formatPullRef(ref)} has not been gathered.`, {
    hint: `Run "reviewgap audit ${formatPullRef(ref)}" first.`,
    code: 'not-gathered',
  });
}
