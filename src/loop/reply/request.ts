import { type ItemRef, parseFragment } from '../../model/pull-ref.js';
import { suggestName } from '../../util/closest-name.js';
import { UsageError } from '../../util/errors.js';
import { counted } from '../../util/text.js';
import { LONGEST_ANSWER, LONGEST_QUOTATION } from '../comment.js';
import { parseCommitId } from '../commit-id.js';
import { type ReplyVerdict, VERDICTS } from '../markers.js';

export interface ReplyOptions {
  verdict: string;
  body: string;
  /** An item's id as `feedback` prints it, such as `discussion_r1`. */
  id?: string | undefined;
  match?: string | undefined;
  quote?: string | undefined;
  commit?: string | undefined;
  head?: string | undefined;
  dryRun?: boolean | undefined;
}

export interface ReplyRequest extends ReplyOptions {
  verdict: ReplyVerdict;
  item: ItemRef | null;
}

/** Refuses what is wrong whatever the pull request holds, before anything is read. */
export function parseReplyRequest(options: ReplyOptions): ReplyRequest {
  const verdict = VERDICTS.find((known) => known === options.verdict.trim().toLowerCase());
  if (!verdict) {
    throw new UsageError(`"${options.verdict}" is not a verdict.`, {
      hint: suggestName(options.verdict, VERDICTS),
    });
  }
  checkLength('The answer', options.body, LONGEST_ANSWER);
  checkLength('--quote', options.quote, LONGEST_QUOTATION);
  checkLength('--match', options.match, LONGEST_ANSWER);
  return {
    ...options,
    verdict,
    item: options.id === undefined ? null : parseItemId(options.id),
    commit: parseCommitId(options.commit, '--commit'),
    head: parseCommitId(options.head, '--head'),
  };
}

function parseItemId(text: string): ItemRef {
  const item = parseFragment(text.trim().replace(/^#/, ''));
  if (item) return item;
  throw new UsageError(`"${text}" is not the id of an item.`, {
    hint: 'Give it as `reviewgap feedback` prints it, such as discussion_r345.',
  });
}

function checkLength(name: string, text: string | undefined, limit: number): void {
  if (text?.trim() === '') throw new UsageError(`${name} is empty.`);
  if (text && text.length > limit) {
    throw new UsageError(`${name} is longer than the limit of ${counted(limit, 'character')}.`);
  }
}
