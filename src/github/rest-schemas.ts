import { z } from 'zod';
import { RESOLUTION_REASONS } from '../model/pull-record.js';
import { toTimestamp } from '../workspace/period.js';

// GitHub's REST objects, cut to the fields that we read.

/** As GitHub writes it. Any month has these days, so it needs neither checking nor rewriting. */
const PLAIN_TIME = /^\d{4}-(?:0[1-9]|1[0-2])-(?!00|29)[0-2]\dT(?:[01]\d|2[0-3])(?::[0-5]\d){2}Z$/;

export const timestamp = z.string().transform((given, context) => {
  if (PLAIN_TIME.test(given)) return given;
  const text = inIsoForm(given);
  const hasForm = /^\d{4}-\d\d-\d\dT.*(Z|[+-]\d\d:?\d\d)$/i.test(text);
  if (hasForm && !Number.isNaN(Date.parse(text))) return toTimestamp(new Date(text));
  context.addIssue(hasForm ? 'is no real time' : 'is not a timestamp such as 2026-03-01T09:00:00Z');
  return z.NEVER;
});

/** Databases and spreadsheets write `2026-03-01 09:00:00+00` or `2026-03-01 09:00:00 UTC`. */
function inIsoForm(text: string): string {
  return text
    .replace(' ', 'T')
    .replace(/ UTC$/, 'Z')
    .replace(
      /(:[\d.]+) ?([+-]\d\d)(:?\d\d)?$/,
      (_, seconds, hours, minutes = ':00') => `${seconds}${hours}${minutes}`,
    );
}

const id = z.int().positive();
const line = z.int().nullish();
const text = z.string().nullish();
const upperCase = z.string().toUpperCase();

/** For a field that no comment depends on: a value that makes no sense is only unknown. */
const ifValid = <T extends z.ZodType>(schema: T) => schema.nullish().catch(undefined);
const count = ifValid(z.int().nonnegative());
const name = ifValid(z.string().min(1));
const repoOfBranch = ifValid(z.object({ full_name: z.string() }));

export const baseBranch = z.object({ ref: name, sha: name, repo: repoOfBranch });
export const resolutionReason = ifValid(upperCase.pipe(z.enum(RESOLUTION_REASONS)));

const restUser = z.object({ login: z.string(), id: z.number().nullish(), type: text });
const user = restUser.nullish();

export const restPull = z.object({
  number: id,
  html_url: z.url({ protocol: /^https?$/, error: 'is not a web address' }).nullish(),
  title: text,
  body: text,
  user,
  state: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['open', 'closed'])),
  draft: z.boolean().nullish(),
  merged: z.boolean().nullish(),
  head: z.object({ sha: z.string(), repo: repoOfBranch }),
  base: ifValid(baseBranch),
  author_association: name,
  // The answer for one PR has these counts. A list of PRs does not.
  additions: count,
  deletions: count,
  changed_files: count,
  commits: count,
  comments: count,
  review_comments: count,
  labels: z.array(z.object({ name: z.string() })).nullish(),
  created_at: timestamp,
  updated_at: timestamp.nullish(),
  closed_at: timestamp.nullish(),
  merged_at: timestamp.nullish(),
});

const post = z.object({
  id,
  user,
  body: text,
  minimized: z.object({ reason: text }).nullish(),
});

const restReview = post.extend({
  state: upperCase.pipe(
    z.enum(['APPROVED', 'CHANGES_REQUESTED', 'COMMENTED', 'DISMISSED', 'PENDING']),
  ),
  commit_id: text,
  submitted_at: timestamp.nullish(),
});

const restIssueComment = post.extend({
  created_at: timestamp,
  updated_at: timestamp.nullish(),
});

const restReviewComment = restIssueComment.extend({
  pull_request_review_id: id.nullish(),
  in_reply_to_id: id.nullish(),
  path: z.string(),
  commit_id: text,
  original_commit_id: text,
  line,
  original_line: line,
  start_line: line,
  original_start_line: line,
  side: upperCase.pipe(z.enum(['LEFT', 'RIGHT'])).nullish(),
  subject_type: text,
  diff_hunk: text,
});

const restCommit = z.object({
  sha: z.string(),
  commit: z
    .object({ message: text, committer: z.object({ date: timestamp.nullish() }).nullish() })
    .nullish(),
});

const restFile = z.object({
  filename: z.string(),
  additions: z.int().default(0),
  deletions: z.int().default(0),
});

const restReaction = z.object({ content: z.string(), user, created_at: timestamp });

/** REST has no threads; an import file may carry GraphQL's. */
const thread = z.object({
  isResolved: z.boolean().default(false),
  isOutdated: z.boolean().default(false),
  resolvedBy: z.union([z.string(), restUser]).nullish(),
  resolutionReason,
  comment_ids: z.array(id),
});

/** A PR with all its lists: what an import file holds, and what the REST route collects. */
export const restBundle = z.object({
  repo: z.string(),
  partial: z.boolean().default(false),
  pull: restPull,
  reviews: z.array(restReview),
  review_comments: z.array(restReviewComment),
  issue_comments: z.array(restIssueComment),
  commits: z.array(restCommit).nullish(),
  files: z.array(restFile).nullable().default([]),
  reactions: z.array(restReaction).nullish(),
  review_threads: z.array(thread).nullish(),
});

export type RestBundle = z.output<typeof restBundle>;
export type RestUser = z.output<typeof restUser>;
