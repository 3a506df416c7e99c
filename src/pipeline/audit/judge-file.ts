import { isJudgedBy } from '../../audit/answers/credit.js';
import { answersIn, preferring } from '../../audit/answers/kept.js';
import { uncategorisedEvidence, withTopics } from '../../audit/answers/topics.js';
import {
  auditPull,
  completeAudit,
  forceAudit,
  openEvidence,
  unreadRetro,
} from '../../audit/audit-pull.js';
import { type AuditJob, buildAudit } from '../../audit/build-audit.js';
import { needsModel } from '../../audit/needs-model.js';
import { retroEvidenceOf } from '../../audit/rules/retro.js';
import type { ChosenJudge, Work } from '../../judges/judge.js';
import { loadLocalJudge } from '../../judges/registry.js';
import type { Audit } from '../../model/audit.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import { digest } from '../../util/digest.js';
import { narrowed } from './current.js';
import type { AuditFile, AuditStore, PullState } from './store.js';

/** How the PRs of one run are to be judged. */
export interface Judging {
  chosen: ChosenJudge;
  force: boolean;
  agents: string[];
  /** The topics to place gaps in. Only a judge that asks a model has them. */
  taxonomy?: Taxonomy | undefined;
  /** A model is asked even where its answer could change no figure. */
  asksAlways?: boolean | undefined;
}

export interface Audited {
  status: 'fresh' | 'reused';
  /** Narrowed to the chosen bots. The file has it whole. */
  audit: Audit;
}

/** Brings one PR's audit up to date, asking the judge only what is open and could matter. */
export async function judgeFile(file: AuditFile, judging: Judging): Promise<Audited> {
  const { chosen, force, agents } = judging;
  // A model may have replies or new topics to read, which the stored audit does not show.
  if (!force && !chosen.model && file.current && isJudgedBy(file.current, chosen.judge.identity)) {
    return { status: 'reused', audit: await narrowed(file, file.current, agents) };
  }
  const { job, kept } = await file.load();
  if (isSpared(job, judging)) return judgeLocally(file, agents);
  const compared = await (force ? forceAudit : auditPull)(job, chosen.judge, kept);
  const made = await withNewTopics(job, compared, judging);
  const isNew = force || !file.current || digest(made) !== digest(file.current);
  const whole = isNew ? await file.save(made) : made;
  return { status: isNew ? 'fresh' : 'reused', audit: await narrowed(file, whole, agents) };
}

export async function judgeLocally(file: AuditFile, agents: string[]): Promise<Audited> {
  const chosen = { judge: await loadLocalJudge(), window: 1 };
  return judgeFile(file, { chosen, force: false, agents });
}

/** What `judgeFile` would ask of a model about each PR, for the estimate. */
export async function* workFor(store: AuditStore, keys: PullState[], judging: Judging) {
  const { chosen, force, agents, taxonomy } = judging;
  const { identity } = chosen.judge;
  const workOn = async (key: PullState): Promise<Work> => {
    const { job, kept } = await store.open(key, force).load();
    if (isSpared(job, judging)) return {};
    const own = force ? [] : preferring(kept, identity);
    const comparison = openEvidence(job.pull, own, identity);
    // Which findings the retro will be shown is not known until the comparison is answered.
    if (comparison) return { comparison, retro: retroEvidenceOf(job.pull, []) };
    return {
      retro: unreadRetro(job, own, identity),
      uncategorised:
        taxonomy && uncategorisedEvidence(job.pull, buildAudit(job, own, agents), taxonomy),
    };
  };
  // What cannot be read costs nothing, and is reported when its turn comes.
  for (const key of keys) yield await workOn(key).catch((): Work => ({}));
}

function isSpared({ pull }: AuditJob, { chosen, agents, asksAlways }: Judging): boolean {
  return chosen.model !== undefined && !asksAlways && !needsModel(pull, agents);
}

async function withNewTopics(job: AuditJob, audit: Audit, judging: Judging): Promise<Audit> {
  const { chosen, agents, taxonomy } = judging;
  if (!chosen.placeInTopics || !taxonomy) return audit;
  const kept = answersIn(audit, job.pull, job.inputs);
  const view = agents.length > 0 ? buildAudit(job, kept, agents) : audit;
  const evidence = uncategorisedEvidence(job.pull, view, taxonomy);
  if (!evidence) return audit;
  const labels = await chosen.placeInTopics(evidence);
  return completeAudit(job, withTopics(job.pull, kept, labels, evidence));
}
