import { z } from 'zod';
import { combine } from '../../audit/answers/combine.js';
import { answersIn, withAnswers } from '../../audit/answers/kept.js';
import { answersOf, completeAudit } from '../../audit/audit-pull.js';
import { evidenceOf } from '../../audit/evidence.js';
import { shortDigest } from '../../audit/freshness.js';
import { comparisonProblems, refuseAnswers } from '../../judges/check-answers.js';
import { asComparison, topicProblems } from '../../judges/model/read-answers.js';
import { isSameJudge, PERSON } from '../../judges/registry.js';
import type { Figures } from '../../mine/figures/figures.js';
import { FEWEST_VERIFIED } from '../../mine/verified.js';
import type { JudgeAnswers } from '../../model/audit.js';
import { pointId } from '../../model/finding.js';
import type { Comparison, Evidence, Judgement } from '../../model/judgement.js';
import { formatPullRef, type PullRef, parsePullRef } from '../../model/pull-ref.js';
import { topicChoices } from '../../taxonomy/taxonomy.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { currentAudit } from '../audit/current.js';
import { type AuditFile, refuseUngathered, withAuditStore } from '../audit/store.js';
import { listVerifySample } from '../report/verify.js';
import { sampleCandidates } from '../report/verify-sample.js';
import { withPulls } from '../stored-pulls.js';
import { loadTaxonomy } from '../taxonomy/pin.js';
import { reportedPulls } from './findings.js';

// A person as the judge of `--verify`. Their answers are a judge's and never corrections, because
// they are about PRs that were drawn at random and were given without sight of another judge's.

/** What the person is shown. It holds no label of any judge. */
export interface PullToVerify {
  url: string;
  evidence: Evidence;
  /** The answers repeat it, so that they cannot be stored against a PR that has changed. */
  digest: string;
}

const answeredPoint = z.strictObject({
  is: z.enum(['gap', 'matched', 'no-finding', 'repeat']),
  /** Its own words, where the comment makes several points. */
  text: z.string().trim().min(1).optional(),
  matches: z.array(z.string()).default([]),
  repeats: z.string().nullable().default(null),
  serious: z.boolean().default(false),
  topic: z.string().nullable().optional(),
});
type AnsweredPoint = z.output<typeof answeredPoint>;

export const personsAnswers = z.strictObject({
  pr: z.string(),
  digest: z.string(),
  comments: z.array(
    z.strictObject({ id: z.string(), points: z.tuple([answeredPoint], answeredPoint) }),
  ),
});
type PersonsAnswers = z.output<typeof personsAnswers>;

/** The least share, in steps of 5%, that holds enough PRs to rely on. */
export async function enoughPercent(context: Context, scope: Figures['scope']): Promise<number> {
  const candidates = await withPulls(context, async (pulls) =>
    sampleCandidates(pulls, await reportedPulls(pulls, scope), scope.agents),
  );
  const last = candidates[FEWEST_VERIFIED - 1];
  return last ? 5 * (Math.floor(last.percentile / 5) + 1) : 100;
}

/** The sampled PRs that a person is asked to read, in their random order. */
export async function personsSample(context: Context, scope: Figures['scope'], percent: number) {
  const keys = await withPulls(context, (pulls) => reportedPulls(pulls, scope));
  const verifier = { percent, identity: PERSON, isAsked: false };
  const { pulls } = await listVerifySample(context, keys, { verifier, agents: scope.agents });
  // A PR with no comment by a reviewer counts as verified without being read.
  const toRead = pulls.filter(({ comments }) => comments > 0);
  return { percent, of: toRead.length, waiting: toRead.filter(({ isJudged }) => !isJudged) };
}

export function pullToVerify(context: Context, ref: PullRef): Promise<PullToVerify> {
  return withFile(context, formatPullRef(ref), async (file) => {
    const { pull } = (await file.load()).job;
    return { url: pull.url, ...withDigest(evidenceOf(pull)) };
  });
}

/** Stores the answers for one PR, and gives the way to take them back. */
export function savePersonsAnswers(
  context: Context,
  given: PersonsAnswers,
): Promise<() => Promise<void>> {
  const topics = topicChoices(loadTaxonomy(context));
  return withFile(context, given.pr, async (file) => {
    const { job, kept } = await file.load();
    const { evidence, digest } = withDigest(evidenceOf(job.pull));
    if (digest !== given.digest) {
      throw new ReviewgapError(`${given.pr} has changed since it was shown.`, {
        hint: 'Reload the page to see it as it is now.',
        code: 'stale-packet',
      });
    }
    // The person is not asked which bots raised the same problem, so that answer is carried over.
    const standing = answersIn(await currentAudit(file), job.pull, job.inputs);
    const { shared } = combine(job.pull, standing).comparison;
    const comparison = { ...comparisonOf(given, { ...evidence, topics }), shared };
    const added = answersOf(job.pull, evidence, { identity: PERSON }, comparison);
    await file.save(await completeAudit(job, withAnswers(kept, added)));
    return () => takeBack(context, given.pr, added, kept.filter(isPersons));
  });
}

function takeBack(context: Context, pr: string, added: JudgeAnswers, earlier: JudgeAnswers[]) {
  return withFile(context, pr, async (file) => {
    const { job, kept } = await file.load();
    if (shortDigest(kept.find(isPersons)?.comparison ?? null) !== shortDigest(added.comparison)) {
      throw new ReviewgapError(`${pr} has been answered again since, so those answers stay.`, {
        code: 'changed-since',
      });
    }
    await file.save(
      await completeAudit(job, [...earlier, ...kept.filter((one) => !isPersons(one))]),
    );
  });
}

function comparisonOf({ comments }: PersonsAnswers, evidence: Evidence): Comparison {
  const answers = comments.map(({ id, points: [first, ...further] }) => ({
    id,
    text: first.text,
    ...asJudged(first),
    further_points: further.map((point) => ({ text: point.text ?? '', ...asJudged(point) })),
  }));
  const comparison = asComparison({ comments: answers, shared: [] }, evidence);
  const points = new Map(
    comments.flatMap(({ id, points }) => points.map((one, at) => [pointId(id, at + 1), one])),
  );
  const problems = [...points].flatMap(([id, { is, repeats, topic }]) => [
    ...topicProblems(topic, evidence.topics),
    ...(is === 'repeat' && (points.get(repeats ?? '')?.is ?? 'no-finding') === 'no-finding'
      ? [`"${id}" repeats no finding.`]
      : []),
  ]);
  refuseAnswers([...problems, ...comparisonProblems(evidence, comparison)], 'The page');
  return comparison;
}

function asJudged({ is, matches, repeats, serious, topic }: AnsweredPoint) {
  const says = (yes: boolean): Judgement => ({
    answer: yes ? 'yes' : 'no',
    confidence: 1,
    reason: 'A person read it while verifying the report.',
  });
  return {
    finding: says(is !== 'no-finding'),
    repeats: is === 'repeat' ? repeats : null,
    match: { ...says(is === 'matched'), ids: is === 'matched' ? matches : [] },
    serious,
    topic,
  };
}

function withFile<T>(context: Context, pr: string, work: (file: AuditFile) => Promise<T>) {
  const ref = parsePullRef(pr);
  return withAuditStore(context, async (store) =>
    work(store.open((await store.stateOf(ref)) ?? refuseUngathered(ref))),
  );
}

function withDigest(evidence: Evidence): Omit<PullToVerify, 'url'> {
  return { evidence, digest: shortDigest(evidence) };
}

function isPersons({ judge }: JudgeAnswers): boolean {
  return isSameJudge(judge, PERSON);
}
