import type { ClassifiedPull, Item } from '../model/classified-pull.js';
import type { AgentFinding } from '../model/finding.js';
import type { AgentStatement, Evidence, HumanComment, ThreadTurn } from '../model/judgement.js';
import { fragmentOf } from '../model/pull-ref.js';
import { groupBy } from '../util/collections.js';
import { compareText } from '../util/text.js';

/** The turns shown on each side of a comment, so that a long thread costs linear time. */
const NEAREST_TURNS = 10;
const REWORDINGS_SHOWN = 2;

/**
 * What a judge compares. It holds no retro, and it holds every agent's findings: the choice of
 * agents is applied to the answers, so that one set of answers serves any choice.
 */
export function evidenceOf(pull: ClassifiedPull): Evidence {
  const findings = comparableFindings(pull);
  const threads = threadsOf(pull);
  const replies = repliesToFindings(pull);
  const byThread = new Map(
    findings.toReversed().flatMap(({ id, thread_ids }) => thread_ids.map((root) => [root, id])),
  );
  return {
    pr: pull.pr,
    title: pull.title,
    files: pull.files,
    comments: reviewerComments(pull).map((item) =>
      commentOf(item, threads.get(item.inline?.thread_id) ?? [item], byThread),
    ),
    agent_findings: findings.map((finding) => statementOf(finding, replies.get(finding.id))),
  };
}

/** The latest replies in the threads of each bot's finding that has any, oldest first. */
export function repliesToFindings(pull: ClassifiedPull): Map<string, Item[]> {
  const threads = threadsOf(pull);
  return new Map(
    comparableFindings(pull).flatMap(({ id, thread_ids }) => {
      const replies = thread_ids
        .flatMap((root) => threads.get(root)?.filter(({ source_id }) => source_id !== root) ?? [])
        .sort((a, b) => compareText(a.created_at, b.created_at));
      return replies.length > 0 ? [[id, replies.slice(-NEAREST_TURNS)]] : [];
    }),
  );
}

/** The items that can hold a human finding. A judge knows each by its URL fragment. */
export function reviewerComments({ items }: ClassifiedPull): Item[] {
  return items.filter(isReviewerComment);
}

export function comparableFindings({ agent_findings }: ClassifiedPull): AgentFinding[] {
  return agent_findings.filter(({ comparable }) => comparable);
}

export function isByPerson(item: Item): boolean {
  return item.class === 'human_review' || item.class === 'human_comment';
}

function threadsOf({ items }: ClassifiedPull): Map<number | undefined, Item[]> {
  const spoken = items.filter(({ inline, text }) => inline && text.trim() !== '');
  return groupBy(spoken, ({ inline }) => inline?.thread_id);
}

function isReviewerComment(item: Item): boolean {
  return isByPerson(item) && !item.by_pr_author && item.text.trim() !== '';
}

function commentOf(item: Item, thread: Item[], byThread: Map<number, string>): HumanComment {
  const place = thread.indexOf(item);
  const from = Math.max(0, place - NEAREST_TURNS);
  const before = [...thread.slice(0, Math.min(1, from)), ...thread.slice(from, place)];
  const turnOf = (turn: Item): ThreadTurn => ({
    speaker: speakerOf(turn, item),
    text: turn.text,
    id: isReviewerComment(turn) ? fragmentOf(turn) : (byThread.get(turn.source_id) ?? null),
  });
  return {
    id: fragmentOf(item),
    text: item.text,
    path: item.inline?.path ?? null,
    line: item.inline?.line ?? null,
    start_line: item.inline?.start_line ?? null,
    diff_hunk: item.inline?.diff_hunk || null,
    channel: item.channel,
    review_state: item.review_state,
    before: before.map(turnOf),
    after: thread.slice(place + 1, place + 1 + NEAREST_TURNS).map(turnOf),
  };
}

function speakerOf(turn: Item, comment?: Item): ThreadTurn['speaker'] {
  if (turn.by_pr_author && turn.class !== 'review_agent_finding') return 'pr-author';
  if (!isByPerson(turn)) return 'agent';
  return turn.author === comment?.author ? 'same-reviewer' : 'other-reviewer';
}

/** With its other wordings, so that merging repeats cannot hide the one that a person matches. */
function statementOf(finding: AgentFinding, replies: Item[] | undefined): AgentStatement {
  const { id, agent, path, line, start_line, diff_hunk } = finding;
  const text = [finding.text, ...finding.rewordings.slice(0, REWORDINGS_SHOWN)].join('\n\n');
  const turns = replies?.map((turn) => ({
    speaker: speakerOf(turn),
    text: turn.text,
    id: isReviewerComment(turn) ? fragmentOf(turn) : null,
  }));
  return { id, agent, text, path, line, start_line, diff_hunk, ...(turns && { replies: turns }) };
}
