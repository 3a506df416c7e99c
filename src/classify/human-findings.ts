import type { ClassifiedPull, Item } from '../model/classified-pull.js';
import { type Finding, findingId } from '../model/finding.js';
import { areaOf } from '../text/english/area.js';
import { severityOf } from '../text/english/severity.js';
import { statesFinding } from '../text/english/states-finding.js';

/** A longer answer to an agent may go on to a point of its own. */
const MERE_ANSWER_LENGTH = 200;

/** Adds a first guess at which of people's comments are findings, for what shows a PR unjudged. */
export function withHumanFindings(pull: ClassifiedPull): ClassifiedPull {
  const answers = new Set(
    pull.agent_findings.flatMap(({ events }) => events.map(({ url }) => url)),
  );
  const items = pull.items.map((item) =>
    isFinding(item, answers.has(item.url))
      ? { ...item, findings: [findingOf(item, pull.pr)] }
      : item,
  );
  return { ...pull, items };
}

function isFinding(item: Item, answersAgent: boolean): boolean {
  const { text, channel, inline } = item;
  const isByPerson = item.class === 'human_comment' || item.class === 'human_review';
  const isMereAnswer = answersAgent && text.length <= MERE_ANSWER_LENGTH;
  if (!isByPerson || item.by_pr_author || isMereAnswer || text === '') return false;
  const isReply = inline !== null && inline.thread_id !== item.source_id;
  return statesFinding({ text, channel, isReply });
}

function findingOf(item: Item, pr: string): Finding {
  const { source_id, url, author, text, inline, commit, created_at } = item;
  const path = inline?.path ?? null;
  return {
    id: findingId(pr, item),
    source_id,
    url,
    author,
    agent: null,
    text,
    path,
    line: inline?.line ?? null,
    commit,
    severity: severityOf(text),
    area: areaOf(text, path),
    created_at,
  };
}
