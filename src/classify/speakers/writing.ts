// What each ordinary account wrote on a PR, reduced to what shows whether it is a machine.
// It is made and stored for every PR, so it is small and quick to make.
import type { PullRecord } from '../../model/pull-record.js';
import { groupBy } from '../../util/collections.js';
import { type Entry, entriesOf, isReply } from '../entries.js';
import { isSameAccount } from './logins.js';
import { isStackNotice } from './stack-tools.js';
import { hasPersonsForm, openingOf, reportIn, type StatusReport } from './status-reports.js';

/** One account's comments on one PR. Texts are kept as digests of their fixed words. */
export interface Writing {
  login: string;
  reports: StatusReport[];
  /** The comments that open a thread and are neither reports nor a linter's. */
  threads: string[];
  /** Its other comments and reviews, but for those below. */
  notes: string[];
  /** How many approvals, checklists, quotations and replies in threads it wrote. */
  personal: number;
}

/** A linter's line, such as `whitespace:end of line`, `E501 line too long` or a severity badge. */
const LINT_MESSAGE =
  /^(?:[a-z-]{4,20}:[\da-z]|(?:[a-z]+(?:lint|check|style|bugs|spell)|java(?:c|doc)):|\[?[A-Z]{1,4}\d{3,4}\b|!\[[A-Z]{4,8}\]\()/;

export function writingOn(record: PullRecord): Writing[] {
  const entries = entriesOf(record).filter(countsAsWriting);
  const accounts = groupBy(entries, ({ post }) => post.author.login.toLowerCase());
  return [...accounts].map(([login, own]) => {
    const writing: Writing = { login, reports: [], threads: [], notes: [], personal: 0 };
    for (const entry of own) add(writing, entry, record);
    return writing;
  });
}

function add(writing: Writing, entry: Entry, record: PullRecord): void {
  const { author, body } = entry.post;
  const isApproval = entry.channel === 'review' && entry.review?.state === 'APPROVED';
  const report = isReply(entry) ? undefined : reportIn(entry, record);
  // Some robots give their verdict as a review. "Tested, all passed" is a person's approval.
  if (report && (!isApproval || report.form === 'signed' || report.form === 'dense')) {
    // A tool that posts with a person's token says nothing about that person.
    if (!isSameAccount(author, record.author) && !isStackNotice(body)) writing.reports.push(report);
  } else if (isApproval || isReply(entry) || hasPersonsForm(body)) writing.personal++;
  else if (!entry.inline) writing.notes.push(openingOf(body));
  else if (!LINT_MESSAGE.test(body)) writing.threads.push(openingOf(body));
}

function countsAsWriting({ post, channel, review }: Entry): boolean {
  if (post.author.is_bot || post.author.login === 'ghost') return false;
  return post.body.trim() !== '' || (channel === 'review' && review?.state !== 'COMMENTED');
}
