import { UsageError } from '../util/errors.js';
import { isRepoName } from './repo-name.js';

export interface PullRef {
  repo: string;
  number: number;
}

export type Channel = 'review' | 'review_comment' | 'issue_comment';

/** A review or comment. GitHub's ids are unique only within a channel. */
export interface ItemRef {
  channel: Channel;
  source_id: number;
}

export interface PullLocation extends PullRef {
  /** The host of a pasted URL. */
  host: string | null;
  /** The item that the URL's fragment picks. */
  item: ItemRef | null;
}

const SHORT_FORM = /^([^/\s]+\/[^/\s#]+)#(\d+)(?:#(.*))?$/;
const WEB_FORM =
  /^(?:https?:\/\/)?([^/\s]+)\/([^/\s]+\/[^/\s]+)\/pulls?\/(\d+)(?:[/?.][^#\s]*)?(?:#(.*))?$/i;
const LARGEST_NUMBER = 2 ** 31 - 1;

const FRAGMENT_PREFIXES: Record<Channel, string> = {
  review: 'pullrequestreview-',
  review_comment: 'discussion_r',
  issue_comment: 'issuecomment-',
};

/** Reads `owner/repo#N`, or the address of any tab or comment of a PR. */
export function parsePullRef(text: string): PullLocation {
  const trimmed = text.trim().replace(/^<(.*)>$/, '$1');
  const short = SHORT_FORM.exec(trimmed);
  const [host, repo, digits, fragment] = short
    ? [undefined, ...short.slice(1)]
    : (WEB_FORM.exec(trimmed)?.slice(1) ?? []);
  const number = Number(digits);
  if (!repo || !isRepoName(repo) || !(number >= 1 && number <= LARGEST_NUMBER)) {
    throw new UsageError(`"${text}" is not a pull request.`, {
      hint: 'Give its URL, such as https://github.com/owner/repo/pull/123, or owner/repo#123.',
    });
  }
  const hostName = host?.toLowerCase().replace(/^www\./, '') ?? null;
  return { repo, number, host: hostName, item: parseFragment(fragment ?? '') };
}

export function formatPullRef({ repo, number }: PullRef): string {
  return `${repo}#${number}`;
}

/** The item that a URL fragment names, or null if it names none. */
export function parseFragment(fragment: string): ItemRef | null {
  const [, prefix, id] = /^(\D+)(\d+)$/.exec(fragment.toLowerCase()) ?? [];
  const spelled = prefix === 'r' ? FRAGMENT_PREFIXES.review_comment : prefix;
  const channels = Object.keys(FRAGMENT_PREFIXES) as Channel[];
  const channel = channels.find((name) => FRAGMENT_PREFIXES[name] === spelled);
  return channel ? { channel, source_id: Number(id) } : null;
}

/** An item's URL fragment, such as `discussion_r1`. It is also the item's id within its PR. */
export function fragmentOf({ channel, source_id }: ItemRef): string {
  return `${FRAGMENT_PREFIXES[channel]}${source_id}`;
}
