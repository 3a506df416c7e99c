import { connectGitHub, type GitHub } from '../../github/client.js';
import { isFault } from '../../github/github-error.js';
import { createIssue, editIssue, listOwnIssues } from '../../github/own-issues.js';
import { digest } from '../../util/digest.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';

export interface ReportIssue {
  repo: string;
  /** Tells apart several reports in one repository. */
  name: string;
  markdown: string;
}

const TITLE = 'What our reviewers caught and our review bots missed';
const LONGEST_BODY = 65_536;
const FOOTER = '_Each run of reviewgap replaces this text._';
const CUT_NOTE = '_The rest did not fit in an issue. The summary of the run has it._';

/** Puts the report in its issue, which is made on the first run, and gives the issue's URL. */
export async function keepReportIssue(context: Context, report: ReportIssue): Promise<string> {
  const github = connectGitHub(context);
  try {
    return await createOrUpdate(github, report);
  } catch (cause) {
    if (!isFault(cause, 'forbidden', 'not-found')) throw cause;
    throw new ReviewgapError(`The report's issue could not be written. ${cause.message}`, {
      hint: `Give the token "issues: write" on ${report.repo}, and check that it has issues turned on.`,
      code: cause.code,
      cause,
    });
  } finally {
    github.close();
  }
}

async function createOrUpdate(github: GitHub, { repo, name, markdown }: ReportIssue) {
  const marker = `<!-- reviewgap:report ${digest(name).slice(0, 8)} -->`;
  const body = issueBody(marker, markdown);
  // Anyone can paste the marker, so it counts only in an issue that this token's account opened.
  const oldest = async () =>
    (await listOwnIssues(github, repo)).find((issue) => issue.body?.startsWith(marker));

  let kept = await oldest();
  if (!kept) {
    const made = await createIssue(github, repo, { title: TITLE, body });
    kept = (await oldest()) ?? made;
    if (kept.number === made.number) return made.html_url;
    // Another run made one at the same moment.
    await editIssue(github, repo, made, { body: `Duplicate of #${kept.number}`, state: 'closed' });
  }
  return (await editIssue(github, repo, kept, { body, state: 'open' })).html_url;
}

function issueBody(marker: string, markdown: string): string {
  // A plain link would leave "mentioned this" on each cited PR. GitHub keeps this host to avoid that.
  const report = markdown
    .trim()
    .replaceAll('](https://github.com/', '](https://redirect.github.com/');
  const whole = [marker, report, FOOTER].join('\n\n');
  if (whole.length <= LONGEST_BODY) return whole;
  const ending = `\n\n${CUT_NOTE}\n\n${FOOTER}`;
  // Whole lines only, since half a line may be half an escape.
  return whole.slice(0, whole.lastIndexOf('\n', LONGEST_BODY - ending.length)) + ending;
}
