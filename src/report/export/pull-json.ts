import type { ClassifiedPull, Item } from '../../model/classified-pull.js';

/** A PR as `show --json` and `export prs` print it. Scripts rely on every key. */
export type PullJson = ReturnType<typeof pullJson>;

export function pullJson(pull: ClassifiedPull) {
  const { pr, url, title, head_sha, pr_author, closed_at, merged, outcome_label, partial } = pull;
  const items = pull.items.map(itemJson);
  return { pr, url, title, head_sha, pr_author, closed_at, merged, outcome_label, partial, items };
}

function itemJson(item: Item) {
  const { source_id, channel, url, author, created_at, agent, kind, gone, text } = item;
  const findings = findingsOfItem(item);
  const origin = { source_id, channel, url, author, created_at };
  return { ...origin, class: item.class, agent, kind, gone, text, findings };
}

export function findingsOfItem({ findings, inline }: Item) {
  return findings.map((finding) => ({ ...finding, lines_changed: inline?.lines_changed ?? null }));
}
