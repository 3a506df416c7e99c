import { existsSync, rmSync } from 'node:fs';
import { auditedRepos, auditPath, readAudit, writeAudit } from '../../audit/audit-files.js';
import { type CorrectionEntry, readCorrections } from '../../audit/corrections/corrections-file.js';
import type { Audit } from '../../model/audit.js';
import { formatPullRef, type PullRef } from '../../model/pull-ref.js';
import { repoKey } from '../../model/repo-name.js';
import { explain, ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import type { StoredPulls } from '../stored-pulls.js';

/** Left under its old name, a renamed repository's audit would be made again and counted twice. */
export async function moveRenamedAudits(context: Context, pulls: StoredPulls): Promise<void> {
  const folder = context.workspace.paths.audits;
  for (const { repo, numbers } of auditedRepos(folder)) {
    const present = await presentName(pulls, repo, numbers);
    if (repoKey(present) === repoKey(repo)) continue;
    for (const number of numbers) {
      try {
        move(folder, { repo, number }, { repo: present, number });
      } catch (error) {
        context.reporter.warn(`An audit stays under the old name of ${present}. ${explain(error)}`);
      }
    }
  }
}

/** The corrections, each under the name that its repository has now. */
export async function presentCorrections(
  { workspace }: Context,
  pulls: StoredPulls,
): Promise<CorrectionEntry[]> {
  const present: CorrectionEntry[] = [];
  for (const entry of readCorrections(workspace.paths.corrections).entries) {
    const { repo } = (await pulls.key(entry.ref)) ?? entry.ref;
    present.push({ ...entry, ref: { ...entry.ref, repo } });
  }
  return present;
}

async function presentName(pulls: StoredPulls, repo: string, numbers: number[]): Promise<string> {
  for (const number of numbers) {
    const key = await pulls.key({ repo, number });
    if (key) return key.repo;
  }
  return repo;
}

function move(folder: string, from: PullRef, to: PullRef): void {
  const [source, target] = [auditPath(folder, from), auditPath(folder, to)];
  const audit = readAudit(source);
  if (existsSync(target)) {
    throw new ReviewgapError(`${source} and ${target} are of one pull request.`, {
      hint: 'Delete one of them.',
    });
  }
  if (audit) writeAudit(target, renamed(audit, formatPullRef(to)));
  rmSync(source);
}

/** With no inputs it is not current, so it is built again from its answers, with new links. */
function renamed(audit: Audit, pr: string): Audit {
  const text = JSON.stringify(audit).replaceAll(`"${audit.pr}#`, `"${pr}#`);
  return { ...JSON.parse(text), pr, inputs: {} };
}
