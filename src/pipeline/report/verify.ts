import { answersIn } from '../../audit/answers/kept.js';
import { completeAudit } from '../../audit/audit-pull.js';
import { CODING_AGENT, loadLocalJudge } from '../../judges/registry.js';
import {
  isSampled,
  ownLabels,
  type VerifiablePull,
  type Verification,
} from '../../mine/verification.js';
import type { Audit, JudgeAnswers } from '../../model/audit.js';
import { formatPullRef } from '../../model/pull-ref.js';
import type { Taxonomy } from '../../taxonomy/taxonomy.js';
import { digest } from '../../util/digest.js';
import { counted } from '../../util/text.js';
import type { Context } from '../../workspace/context.js';
import { auditPulls, pendingPulls } from '../audit/audit.js';
import { ownAudit } from '../audit/current.js';
import { type AuditFile, type AuditStore, withAuditStore } from '../audit/store.js';
import type { PullKey } from '../stored-pulls.js';
import type { ReportRequest } from './request.js';
import { isOwnAnswer, type Verifier } from './verifier.js';
import { type CandidatePull, sampleCandidates } from './verify-sample.js';

type VerifyRequest = Pick<ReportRequest, 'agents' | 'options'> & { verifier: Verifier };

export interface VerifySample {
  /** How many PRs it was drawn from. */
  of: number;
  /** In their random order, which is the order to judge them in. */
  pulls: (CandidatePull & { isJudged: boolean })[];
}

/** What came of asking the verifying judge. */
export interface VerifierRun {
  candidates: CandidatePull[];
  /** The PRs whose audits it changed. */
  changed: Set<string>;
  /** Why it has no answer, by PR. */
  failures: Map<string, string>;
}

/** The random sample among `keys`, and which of its PRs the judge has still to see. It asks nobody. */
export function listVerifySample(
  context: Context,
  keys: PullKey[],
  { verifier, agents }: Omit<VerifyRequest, 'options'>,
): Promise<VerifySample> {
  return withAuditStore(context, async (store, stored) => {
    const candidates = await sampleCandidates(stored, keys, agents);
    const sample = candidates.filter((pull) => isSampled(pull, verifier.percent));
    // A coding agent also answers for replies, retros and new topics, each in a packet of its own.
    const isAgent = verifier.identity.name === CODING_AGENT;
    const open = new Set(isAgent ? await pendingPulls(context, stored, sample, { agents }) : []);
    const pulls = [];
    for (const pull of sample) {
      const isAnswered = pull.comments === 0 || (await verifierAudit(store.open(pull), verifier));
      pulls.push({ ...pull, isJudged: Boolean(isAnswered) && !open.has(pull) });
    }
    return { of: candidates.length, pulls };
  });
}

/** Asks about the sample in its random order, so that a run cut short is still random. */
export function askVerifier(
  context: Context,
  keys: PullKey[],
  { verifier, agents, options }: VerifyRequest,
): Promise<VerifierRun> {
  return withAuditStore(context, async (store, stored) => {
    const candidates = await sampleCandidates(stored, keys, agents);
    const sample = candidates.filter((pull) => isSampled(pull, verifier.percent));
    context.reporter.info(
      `verifying ${sample.length.toLocaleString('en-US')} of the ${counted(candidates.length, 'PR')} that a bot reviewed and ` +
        `another person took part in (${verifier.percent}%), with the ${verifier.identity.name} judge`,
    );
    const asked: VerifierRun = { candidates, changed: new Set(), failures: new Map() };
    if (!verifier.isAsked) return asked;
    const open: AuditStore['open'] = (state, force) =>
      ownFile(store.open(state, force), verifier, () => asked.changed.add(formatPullRef(state)));
    for await (const result of auditPulls(context, stored, sample, options, { ...store, open })) {
      if ('reason' in result) asked.failures.set(formatPullRef(result.key), result.reason);
    }
    return asked;
  });
}

/** Each judge's own labels, without corrections: those are picked by hand, and so are no sample. */
export function readVerification(
  context: Context,
  { candidates, failures }: VerifierRun,
  { verifier, agents }: VerifyRequest,
  taxonomy: Taxonomy,
): Promise<Omit<Verification, 'localDigests'>> {
  return withAuditStore(context, async (store) => {
    const { identity: localJudge } = await loadLocalJudge();
    const pulls: VerifiablePull[] = [];
    const models = new Set<string>();
    const labelsOf = async (
      pull: CandidatePull,
    ): Promise<Pick<VerifiablePull, 'local' | 'better'>> => {
      const file = store.open(pull);
      const local = ownLabels((await ownAudit(file, localJudge, agents)) as Audit, taxonomy);
      if (!isSampled(pull, verifier.percent)) return { local };
      // With no comment to read, every judge finds the same: no gap.
      if (pull.comments === 0) return { local, better: local };
      const audit = await verifierAudit(file, verifier, agents);
      if (audit?.judge.model) models.add(audit.judge.model);
      return { local, better: audit && ownLabels(audit, taxonomy) };
    };
    for (const pull of candidates) {
      const [pr, { percentile, comments }] = [formatPullRef(pull), pull];
      pulls.push({
        pr,
        percentile,
        comments,
        ...(await labelsOf(pull)),
        failure: failures.get(pr),
      });
    }
    const { identity, percent } = verifier;
    return { judge: identity.name, models: [...models].sort(), percent, pulls };
  });
}

function verifierAudit(file: AuditFile, verifier: Verifier, agents: string[] = []) {
  return ownAudit(ownFile(file, verifier), verifier.identity, agents);
}

/**
 * A PR's audit as if no other judge had seen it. Otherwise a better judge's answers about a PR that
 * someone picked would stand in for the verifying judge's. Saving puts the other answers back.
 */
function ownFile(file: AuditFile, verifier: Verifier, onChange?: () => void): AuditFile {
  const isOwn = ({ judge }: JudgeAnswers): boolean => isOwnAnswer(verifier, judge);
  return {
    ...file,
    current: undefined,
    async load() {
      const { job, kept } = await file.load();
      return { job, kept: kept.filter(isOwn) };
    },
    async save(audit) {
      const { job, kept } = await file.load();
      const own = answersIn(audit, job.pull, job.inputs).filter(isOwn);
      const whole = await completeAudit(job, [...own, ...kept.filter((one) => !isOwn(one))]);
      if (file.current && digest(whole) === digest(file.current)) return whole;
      onChange?.();
      return file.save(whole);
    },
  };
}
