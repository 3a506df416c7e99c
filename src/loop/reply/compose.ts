import { opensWithBlock } from '../../text/markdown/blocks.js';
import { UsageError } from '../../util/errors.js';
import { LONGEST_QUOTATION, markedComment, quotation } from '../comment.js';
import { isPersons, textOf } from '../discussion.js';
import type { LiveItem } from '../feedback/items.js';
import type { ReplyVerdict } from '../markers.js';
import type { ReplyRequest } from './request.js';

const OPENINGS: Record<ReplyVerdict, string> = {
  fixed: 'Addressed:',
  'fixed-differently': 'Addressed differently:',
  replied: '',
  'not-addressing': 'Not addressing:',
  declined: 'Declined:',
  'needs-human': 'Needs a decision:',
};

export function composeReply(item: LiveItem, request: ReplyRequest): string {
  const { verdict, body, quote, commit } = request;
  return markedComment(
    [
      quote === undefined ? quotation(item.text) : chosenQuotation(item, quote),
      withOpening(OPENINGS[verdict], body.replace(/\r\n?/g, '\n').trim()),
      commit && `Commit: ${commit}`,
      item.thread ? null : `In reply to ${item.root.post.url}`,
    ],
    { type: 'reply', item: item.id, verdict, seen: item.seen },
  );
}

function withOpening(opening: string, answer: string): string {
  if (answer.startsWith(opening)) return answer;
  return `${opening}${opensWithBlock(answer) ? '\n\n' : ' '}${answer}`;
}

function chosenQuotation({ id, text, root, replies }: LiveItem, quote: string): string {
  const oneLine = (words: string): string => words.replace(/\s+/g, ' ').trim();
  const said = [text, root.post.body, ...replies.filter(isPersons).map(textOf)];
  if (said.some((words) => oneLine(words).includes(oneLine(quote)))) {
    return quotation(quote, LONGEST_QUOTATION);
  }
  throw new UsageError(`--quote does not occur in ${id}.`, {
    hint: 'Copy the words exactly, or leave it out to quote the beginning.',
  });
}
