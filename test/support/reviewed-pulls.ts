import { runCli } from './cli.js';
import { byFileName, inline, pullFile, review } from './pull-files.js';
import { scratchDir } from './scratch.js';

export const HUMAN_POINT = 'This catch swallows the error. Please rethrow it.';
export const MARCH = ['--since', '2026-03-01', '--until', '2026-03-31'];

/** A PR on which Copilot raised one thing and a person another. `text` is the person's. */
export function reviewedPull(number, { text = HUMAN_POINT, repo, ...pull } = {}) {
  const run = review(
    'copilot-pull-request-reviewer[bot]',
    'Copilot reviewed 1 out of 1 changed files in this pull request and generated 1 comment.',
  );
  const byBot = { path: 'src/sizes.ts', pull_request_review_id: run.id };
  return pullFile({
    repo,
    number,
    pull,
    reviews: [run],
    review_comments: [
      inline('Copilot', '`pageSize` is never used.', byBot),
      inline('reviewer-a', text),
    ],
  });
}

export const reviewedPulls = (count, more) =>
  Array.from({ length: count }, (_, index) => reviewedPull(index + 1, more));

/** A workspace into which `pulls` were imported, and a way to run the CLI on it offline. */
export async function importedWorkspace(pulls, files = {}) {
  const dir = scratchDir(files);
  const cli = (...args) => runCli([...args, '--dir', dir, '--offline']);
  const imported = await cli('gather', '--from', scratchDir(byFileName(pulls)));
  if (imported.code !== 0) throw new Error(imported.stderr);
  return { dir, cli };
}
