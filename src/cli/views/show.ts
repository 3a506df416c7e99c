import type { ClassifiedPull, Item } from '../../model/classified-pull.js';
import type { Finding } from '../../model/finding.js';
import { counted, excerpt } from '../../util/text.js';

const WIDTH = 160;
const CHANNELS = { review: 'review', review_comment: 'inline', issue_comment: 'comment' };

export function timelineView(pull: ClassifiedPull): string[] {
  const end = pull.merged ? 'merged' : 'closed';
  const facts = [
    `By ${pull.pr_author}`,
    pull.closed_at ? `${end} ${minuteOf(pull.closed_at)} UTC` : 'open',
    `head ${pull.head_sha.slice(0, 7)}`,
    `outcome label: ${pull.outcome_label}`,
    counted(pull.items.length, 'item'),
    ...(pull.partial ? ['partial: its source kept only some comments'] : []),
  ];
  return [
    `${pull.pr}  ${excerpt(pull.title, 100)}`,
    excerpt(facts.join(', '), 2 * WIDTH),
    excerpt(pull.url, WIDTH),
    ...pull.items.flatMap(itemLines),
  ];
}

function itemLines(item: Item): string[] {
  const what = [
    item.inline && item.inline.thread_id !== item.source_id ? 'reply' : CHANNELS[item.channel],
    item.review_state?.toLowerCase().replace('_', ' '),
    item.gone && 'since deleted',
  ];
  const who = item.by_pr_author ? `${item.author} (author)` : item.author;
  const tags = [item.class, item.agent, item.kind].filter(Boolean).join(', ');
  const text = item.findings.length > 0 ? item.findings.map(findingLine) : [item.text];
  return [
    '',
    excerpt(
      `${minuteOf(item.created_at)} ${who}: ${what.filter(Boolean).join(', ')} [${tags}]`,
      WIDTH,
    ),
    // One line each, so that a comment cannot pass for an item.
    ...[...text, item.url].filter(Boolean).map((line) => `    ${excerpt(line, 2 * WIDTH)}`),
  ];
}

function findingLine({ severity, area, path, line, text }: Finding): string {
  const rating = severity === 'unknown' ? area : `${severity}, ${area}`;
  const place = path ? ` ${path}${line === null ? '' : `:${line}`}` : '';
  return `Finding (${rating})${place}: ${excerpt(text, WIDTH)}`;
}

function minuteOf(timestamp: string): string {
  return timestamp.slice(0, 16).replace('T', ' ');
}
