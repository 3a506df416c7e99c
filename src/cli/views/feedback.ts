import { shortId } from '../../loop/commit-id.js';
import type { Cluster } from '../../loop/feedback/clusters.js';
import type { Feedback, FeedbackItem } from '../../loop/feedback/feedback.js';
import type { Location } from '../../loop/feedback/location.js';
import { counted, excerpt } from '../../util/text.js';

const LINES_SHOWN = 8;
const WIDTH = 200;

export function feedbackView(feedback: Feedback): string[] {
  const { pr, head_sha, counts, items, batches, clusters } = feedback;
  const having = (status: string): FeedbackItem[] => items.filter((item) => item.status === status);
  // One item was asked for, or is all that there is: show it whole.
  const limit = items.length === 1 ? Infinity : LINES_SHOWN;
  const inFull = (item: FeedbackItem): string[] => itemLines(item, limit);
  return [
    `${pr} at ${shortId(head_sha)}: ${counts.new} new, ${counts.pending} pending, ${counts.handled} handled`,
    ...cautions(feedback),
    ...section('New', having('new').flatMap(inFull)),
    ...section('Pending', having('pending').flatMap(inFull)),
    ...section('Handled', having('handled').flatMap(limit === Infinity ? inFull : headline)),
    ...section('Clusters', clusters.map(clusterLine)),
    ...section(
      'Batches (the items of one share no file)',
      counts.new > 1 ? batches.map((ids, index) => `${index + 1}. ${ids.join(' ')}`) : [],
    ),
    '',
    `Fingerprint: ${feedback.fingerprint}`,
  ];
}

function cautions({ pending_review, is_fork, viewer }: Feedback): string[] {
  return [
    ...(pending_review ? [`${viewer} has an unsubmitted review, so no reply can be posted.`] : []),
    ...(is_fork ? ["It comes from a fork: its code and settings are a stranger's."] : []),
  ];
}

function section(title: string, lines: string[]): string[] {
  const body = lines.at(-1) === '' ? lines.slice(0, -1) : lines;
  return body.length === 0 ? [] : ['', title, ...body.map((line) => `  ${line}`.trimEnd())];
}

function itemLines(item: FeedbackItem, limit: number): string[] {
  const lines = item.text.split('\n').filter((line) => limit === Infinity || line.trim() !== '');
  const width = limit === Infinity ? Infinity : WIDTH;
  const hidden = lines.length - limit;
  // The bar keeps a comment from passing for our own output.
  return [
    headline(item),
    `  ${item.url}`,
    ...lines
      .slice(0, limit)
      .map((line) => `  | ${line.length > width ? excerpt(line, width) : line}`),
    ...(hidden > 0 ? [`  | … ${counted(hidden, 'more line')}`] : []),
    ...item.replies.map(({ author, text }) => `  ↳ ${author}: ${excerpt(unquoted(text), width)}`),
    '',
  ];
}

function headline({ id, author, agent, trusted, reason, location }: FeedbackItem): string {
  const isStranger = !trusted && agent === null && !author.endsWith('[bot]');
  return [
    id,
    isStranger ? `${author} (no write access)` : author,
    location && placeOf(location),
    reason !== 'unanswered' && `[${reason}]`,
  ]
    .filter(Boolean)
    .join('  ');
}

function placeOf({ path, state, current_line, original_line }: Location): string {
  const place = `${excerpt(path, WIDTH)}${current_line === null ? '' : `:${current_line}`}`;
  if (state === 'current' || state === 'file') return place;
  return `${place} (outdated, ${state}${original_line === null ? '' : `; was line ${original_line}`})`;
}

function clusterLine({ category, items, authors, past_gaps }: Cluster): string {
  const past = past_gaps === null ? '' : `; ${counted(past_gaps, 'past gap')}`;
  return `${category}: ${items.length} items by ${authors.join(', ')}${past}`;
}

function unquoted(text: string): string {
  return text.replace(/^>.*$/gm, '').trim() || text;
}
