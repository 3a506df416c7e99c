import { commentRefOf } from '../../audit/corrections/corrections-file.js';
import {
  byDoubt,
  judgementsIn,
  type ListedJudgement,
} from '../../audit/corrections/least-certain.js';
import { evidenceOf } from '../../audit/evidence.js';
import { isReview } from '../../audit/rules/history.js';
import type { Figures } from '../../mine/figures/figures.js';
import { type Audit, agentFindingsIn } from '../../model/audit.js';
import type { AgentStatement, HumanComment } from '../../model/judgement.js';
import { fragmentOf } from '../../model/pull-ref.js';
import { topicOfGap } from '../../taxonomy/place.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { currentAudit } from '../audit/current.js';
import { refuseUngathered, withAuditStore } from '../audit/store.js';
import { samplePulls } from '../report/sample.js';
import type { PullKey, StoredPulls } from '../stored-pulls.js';
import { loadTaxonomy } from '../taxonomy/pin.js';

/** All that a person needs to settle one judgement of a reviewer's comment. */
export interface ReviewersPoint extends ListedJudgement {
  side: 'person';
  title: string;
  serious: boolean;
  topic: string | null;
  comment: HumanComment;
  /** Every finding of the bots on that PR. */
  candidates: AgentStatement[];
}

export interface BotsPoint {
  side: 'bot';
  id: string;
  text: string;
}

/** A judgement is doubtful if the judge called it unclear, or was less sure of it than this. */
const SURE_ENOUGH = 0.8;

/** The PRs whose audits a report counts. */
export async function reportedPulls(
  pulls: StoredPulls,
  scope: Figures['scope'],
): Promise<PullKey[]> {
  return samplePulls(await pulls.list(scope), scope.sample_percent);
}

/** The ids of the doubtful judgements that would move a figure of the report, the most doubtful first. */
export function doubtsThatCount(context: Context, scope: Figures['scope']): Promise<string[]> {
  return withAuditStore(context, async (store, pulls) => {
    const doubts: ListedJudgement[] = [];
    for (const key of await reportedPulls(pulls, scope)) {
      const audit = await currentAudit(store.open(key, true), scope.agents);
      // Where no bot reviewed, a comment is no gap and no match, whatever it says.
      if (!Object.values(audit.by_agent).some(isReview)) continue;
      doubts.push(...judgementsIn(audit).filter(isDoubtful));
    }
    return doubts.sort(byDoubt).map(({ id }) => id);
  });
}

/** A finding, or a comment that was taken for none, as it stands now. */
export function describeFinding(
  context: Context,
  id: string,
  agents: string[],
): Promise<ReviewersPoint | BotsPoint> {
  const ref = commentRefOf(id) ?? refuseUnknown(id);
  return withAuditStore(context, async (store) => {
    const file = store.open((await store.stateOf(ref)) ?? refuseUngathered(ref));
    const audit = await currentAudit(file, agents);
    const byBot = agentFindingsIn(audit).find((finding) => finding.id === id);
    if (byBot) return { side: 'bot', id, text: byBot.text };

    const { comments, agent_findings } = evidenceOf((await file.load()).job.pull);
    return {
      side: 'person',
      ...(judgementsIn(audit).find((each) => each.id === id) ?? refuseUnknown(id)),
      ...labelsOf(context, audit, id),
      title: audit.title,
      comment: comments.find((each) => each.id === fragmentOf(ref.item)) ?? refuseUnknown(id),
      candidates: agent_findings.filter(({ agent }) => Object.hasOwn(audit.by_agent, agent)),
    };
  });
}

/** A ruling sets the confidence to 1. A corrected topic or seriousness settles no doubt. */
function isDoubtful({ unclear, confidence }: ListedJudgement): boolean {
  return unclear || confidence < SURE_ENOUGH;
}

function labelsOf(context: Context, { gaps, matched, unreviewed_findings }: Audit, id: string) {
  const gap = gaps.find((each) => each.id === id);
  const finding = gap ?? [...matched, ...unreviewed_findings].find((each) => each.id === id);
  return {
    serious: finding?.serious ?? false,
    topic: gap ? topicOfGap(loadTaxonomy(context), gap).topic : null,
  };
}

function refuseUnknown(id: string): never {
  throw new UsageError(`No audit has a finding "${id}" now.`, { hint: 'Reload the page.' });
}
