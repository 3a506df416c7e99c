import { existsSync, rmSync } from 'node:fs';
import { answersIn } from '../../audit/answers/kept.js';
import {
  auditedRepos,
  auditPath,
  createAudit,
  readAudit,
  writeAudit,
} from '../../audit/audit-files.js';
import { completeAudit } from '../../audit/audit-pull.js';
import type { AuditJob } from '../../audit/build-audit.js';
import type { PullCorrections } from '../../audit/corrections/correction.js';
import { hasInputs, inputsOf, shortDigest } from '../../audit/freshness.js';
import { classifierStamp } from '../../classify/classify-pull.js';
import { withLock } from '../../files/lock.js';
import { judgeKind } from '../../judges/registry.js';
import type { Audit, JudgeAnswers } from '../../model/audit.js';
import { formatPullRef, type PullRef, parsePullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { groupBy, unique } from '../../util/collections.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { type StoredPulls, withPulls } from '../stored-pulls.js';
import { usableCorrections } from './corrections.js';

/** A stored PR in one state. Unlike a `PullKey`, it may be open. */
export interface PullState extends PullRef {
  head_sha: string;
  fingerprint: string;
}

/** A workspace's audit files, beside the PRs and corrections that they are made from. */
export interface AuditStore {
  /** The PRs that have a file, by repository and number, under their present names. */
  list(): PullRef[];
  /** Undefined if the PR has not been gathered. */
  stateOf(ref: PullRef): Promise<PullState | undefined>;
  correctionsOf(ref: PullRef): PullCorrections;
  /** A PR's files as they are. It has several only if its repository was renamed. */
  read(ref: PullRef): Audit[];
  /** With `force`, a file that makes no sense counts as none. One in a newer format never does. */
  open(state: PullState, force?: boolean): AuditFile;
}

/** One PR's audit, as it was when opened. */
export interface AuditFile {
  path: string;
  exists: boolean;
  /** The stored audit, if its inputs are the present ones. Telling that loads no PR. */
  current: Audit | undefined;
  /** Loads the PR, and gives it with every answer that is kept about it. */
  load(): Promise<{ job: AuditJob; kept: JudgeAnswers[] }>;
  /** Gives what it wrote, which also has any answers that another command stored meanwhile. */
  save(audit: Audit): Promise<Audit>;
}

/** Opening it writes and moves nothing. */
export async function openAuditStore(context: Context, pulls: StoredPulls): Promise<AuditStore> {
  const { config, paths } = context.workspace;
  const classifier = classifierStamp(config);
  const correctionsOf = await usableCorrections(context, pulls);
  const folders = groupBy(await auditFolders(paths.audits, pulls), ({ present }) =>
    repoKey(present),
  );

  const pathsOf = (ref: PullRef): string[] => {
    const names = [ref.repo, ...(folders.get(repoKey(ref.repo)) ?? []).map(({ repo }) => repo)];
    const distinct = names.filter(
      (name, place) => place === 0 || repoKey(name) !== repoKey(ref.repo),
    );
    return distinct.map((repo) => auditPath(paths.audits, { ...ref, repo }));
  };
  return {
    list: () =>
      [...folders.values()].flatMap((same) =>
        unique(same.flatMap(({ numbers }) => numbers))
          .sort((a, b) => a - b)
          .map((number) => ({ repo: same[0]?.present as string, number })),
      ),
    stateOf: (ref) => stateOf(pulls, ref),
    correctionsOf,
    read: (ref) => readAll(pathsOf(ref), false),
    open(state, force = false) {
      const corrections = correctionsOf(state);
      const inputs = inputsOf({ key: state, classifier, corrections });
      const loadJob = async (): Promise<AuditJob> => {
        return {
          pull: (await pulls.classified(state)) ?? refuseUngathered(state),
          corrections,
          inputs,
        };
      };
      return openFile(pathsOf(state), state, inputs, loadJob, force);
    },
  };
}

export function withAuditStore<T>(
  context: Context,
  work: (store: AuditStore, pulls: StoredPulls) => Promise<T>,
): Promise<T> {
  return withPulls(context, async (pulls) => work(await openAuditStore(context, pulls), pulls));
}

export function refuseUngathered(ref: PullRef): never {
  throw new ReviewgapError(`${formatPullRef(ref)} has not been gathered.`, {
    hint: `Run "reviewgap audit ${formatPullRef(ref)}" first.`,
    code: 'not-gathered',
  });
}

/** `paths` are the file's own, and then any under former names of its repository. */
function openFile(
  paths: string[],
  { repo }: PullRef,
  inputs: Audit['inputs'],
  loadJob: () => Promise<AuditJob>,
  force: boolean,
): AuditFile {
  const [path, ...formerPaths] = paths as [string, ...string[]];
  const stored = readAll(paths, force);
  const [only, another] = stored;
  const isCurrent =
    only &&
    !another &&
    repoKey(parsePullRef(only.pr).repo) === repoKey(repo) &&
    hasInputs(only, inputs);
  const keptIn = (audits: Audit[], { pull }: AuditJob): JudgeAnswers[] =>
    audits.flatMap((audit) => answersIn(audit, pull, inputs));
  let loaded: ReturnType<AuditFile['load']> | undefined;
  const load: AuditFile['load'] = () => {
    loaded ??= loadJob().then((job) => ({ job, kept: keptIn(stored, job) }));
    return loaded;
  };

  async function save(audit: Audit): Promise<Audit> {
    const { job, kept } = await load();
    const known = new Set(kept.filter(isCostly).map(shortDigest));
    const added = keptIn(readAll(paths, true), job).filter(
      (each) => isCostly(each) && !known.has(shortDigest(each)),
    );
    const merged =
      added.length > 0 ? await completeAudit(job, [...keptIn([audit], job), ...added]) : audit;
    writeAudit(path, merged);
    for (const former of formerPaths.filter(existsSync)) rmSync(former);
    return merged;
  }
  return {
    path,
    exists: only !== undefined,
    current: isCurrent ? only : undefined,
    load,
    async save(audit) {
      const isFirst = !only && formerPaths.length === 0;
      return isFirst && createAudit(path, audit) ? audit : withLock(path, () => save(audit));
    },
  };
}

function isCostly({ judge }: JudgeAnswers): boolean {
  return !judgeKind(judge).isFree;
}

async function stateOf(pulls: StoredPulls, ref: PullRef): Promise<PullState | undefined> {
  const key = await pulls.key(ref);
  const open = key ? undefined : await pulls.classified(ref);
  if (!open) return key;
  const { repo, number } = parsePullRef(open.pr);
  return { repo, number, head_sha: open.head_sha, fingerprint: shortDigest(open) };
}

/** Each folder of audits, with the name that its repository has now. */
async function auditFolders(folder: string, pulls: StoredPulls) {
  const folders = [];
  for (const { repo, numbers } of auditedRepos(folder)) {
    let present: string | undefined;
    for (const number of numbers) present ??= (await pulls.key({ repo, number }))?.repo;
    folders.push({ repo, numbers, present: present ?? repo });
  }
  return folders;
}

function readAll(paths: string[], force: boolean): Audit[] {
  return paths.flatMap((path) => {
    try {
      return readAudit(path) ?? [];
    } catch (cause) {
      if (!(cause instanceof ReviewgapError) || cause.code !== 'bad-file') throw cause;
      if (force) return [];
      const hint = 'Mend the file, or delete it to audit the pull request again.';
      throw new ReviewgapError(cause.message, { hint, code: cause.code, cause });
    }
  });
}
