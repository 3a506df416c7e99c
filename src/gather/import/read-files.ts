import { basename } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { parseJson } from '../../files/parse-json.js';
import { formatPullRef } from '../../model/pull-ref.js';
import { isRepoName } from '../../model/repo-name.js';
import type { BadFile } from '../../store/facts.js';
import { unique } from '../../util/collections.js';
import { ReviewgapError } from '../../util/errors.js';
import type { Reporter } from '../../util/reporter.js';
import { readImportText } from '../pull-files.js';
import { type ApiObject, asApiObject, joinApiLists } from './api-lists.js';
import { badFile, exportAdvice, type ImportedPull, isWholePage, readPull } from './forms.js';

const ADDRESS_FIELD = /"(?:html_)?url":\s*"https?:\/\/[^/"]+\/([\w.-]+\/[\w.-]+)\/pull\/(\d+)["#]/g;
const REPO_FIELD = /"repo":\s*"([^"]+)"/;
const LIST_OF_PAGES = /^\s*\[\s*\[/;
const USUAL_NAME = /^([\w.-]+)__([\w.-]+)__(\d+)\.json$/i;

/** The PRs of some files, in any form. What cannot be read goes to `leaveOut`, and the rest go on. */
export async function* readFiles(
  files: string[],
  reporter: Reporter,
  leaveOut: (file: BadFile) => void,
): AsyncGenerator<ImportedPull> {
  const apiObjects: ApiObject[] = [];
  const emptyFiles: string[] = [];

  function* readFile(path: string): Generator<ImportedPull> {
    let text = '';
    const failed = (problem: string): void => leaveOut({ path, problem, ...clues(path, text) });
    const values = attempt(failed, () => {
      text = readImportText(path);
      return valuesIn(text, path);
    });
    if (values[0]?.length === 0) emptyFiles.push(path);
    const own: ApiObject[] = [];
    for (const value of values.flat()) {
      const apiObject = asApiObject(value, path);
      if (apiObject) own.push(apiObject);
      else yield* attempt(failed, () => readPull(value, path));
    }
    for (const apiObject of own) apiObjects.push(apiObject);
    if (isWholePage(own) && !LIST_OF_PAGES.test(text)) {
      reporter.warn(
        `${path} holds ${own.length} entries, which is one page of GitHub's. If there are more, ` +
          'export it again with `gh api --paginate --slurp`.',
      );
    }
  }

  const progress = reporter.progress('Importing', files.length);
  try {
    for (const path of files) {
      yield* readFile(path);
      progress.advance();
      // Lets the progress bar draw.
      await nextTurn();
    }
  } finally {
    progress.finish();
  }
  for (const { file, refs, read } of joinApiLists(apiObjects, emptyFiles.length)) {
    const about = { repos: refs.map(({ repo }) => repo), pulls: refs.map(formatPullRef) };
    yield* attempt((problem) => leaveOut({ path: file, problem, ...about }), read);
  }
  for (const path of apiObjects.length > 0 ? [] : emptyFiles) {
    const problem = `${path}: expected object, but it holds an empty list.`;
    leaveOut({ path, problem, ...clues(path, '') });
  }
}

/** What `read` gives, or nothing if its input is bad. */
function attempt<T>(failed: (problem: string) => void, read: () => T): T[] {
  try {
    return [read()];
  } catch (error) {
    if (!(error instanceof ReviewgapError)) throw error;
    failed(error.message);
    return [];
  }
}

/** One value, a list of values, or a list of pages of them. */
function valuesIn(text: string, path: string): unknown[] {
  try {
    return [parseJson(text, path)].flat(2);
  } catch (error) {
    // As from `gh api --paginate` without `--slurp`, or with `--jq '.[]'`.
    if (!/\}\]\s*\[\{|^\]\s*\[$|\}\n\{/m.test(text)) throw error;
    throw badFile(`${path}: it holds several JSON values, one after another. ${exportAdvice()}`);
  }
}

/** Which repositories and PRs a file that cannot be read was about, as far as it shows. */
function clues(path: string, text: string): Pick<BadFile, 'repos' | 'pulls'> {
  const [, owner, name, number] = USUAL_NAME.exec(basename(path)) ?? [];
  const addressed = [...text.matchAll(ADDRESS_FIELD)].map(([, repo, pull]) => `${repo}#${pull}`);
  const pulls = unique(number ? [`${owner}/${name}#${number}`] : addressed);
  const repos = [
    REPO_FIELD.exec(text)?.[1] ?? '',
    ...pulls.map((pull) => pull.split('#')[0] ?? ''),
  ];
  // A list that is cut off may have held other PRs too.
  const isCutList = /^\s*\[/.test(text) && !text.trimEnd().endsWith(']');
  return { repos: unique(repos.filter(isRepoName)), pulls: isCutList ? [] : pulls };
}
