import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { InstructionHistory } from '../mine/figures/trend.js';
import { repoKey } from '../model/repo-name.js';
import { INSTRUCTION_FILES } from '../suggest/instruction-files.js';
import { findTopic, type Taxonomy } from '../taxonomy/taxonomy.js';
import { sum, unique } from '../util/collections.js';
import { git } from '../util/git.js';
import { excerpt } from '../util/text.js';
import type { Context } from '../workspace/context.js';
import { checkoutRepo } from '../workspace/git-remote.js';

type InstructionEdit = InstructionHistory['edits'][number];

/** A commit, with how many rules of each topic it added, less those that it removed. */
interface LoggedCommit extends Omit<InstructionEdit, 'bots' | 'topics'> {
  isRoot: boolean;
  rules: Map<string, number>;
}

/** A checkout made by CI has no `origin/HEAD`, and `HEAD` may hold a rule that is not merged yet. */
const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];
const RULE_MARKER = /<!--\s*reviewgap:topic=(\S+?)\s*-->/g;
const SYMBOLIC_LINK = /^120000 blob (\w+)\t(.+)$/gm;
const SUBJECT_LENGTH = 90;

/**
 * The commits that changed any bot's instruction files, the newest first. Null unless the command
 * runs in a checkout of one of `repos`, or in one that has no remote to say otherwise.
 */
export function readInstructionHistory(
  context: Context,
  repos: string[],
): InstructionHistory | null {
  const root = checkoutOf(context, repos);
  if (!root) return null;
  const branch = defaultBranch(root);
  const globs = unique([...INSTRUCTION_FILES.values()].flatMap(({ reads }) => reads));
  const links = linkedFiles(root, branch, globs);
  const shallow = git(root, 'rev-parse', '--is-shallow-repository') === 'true';
  // A shallow clone's oldest commit seems to add every file.
  const commits = logOf(root, branch, [
    ...globs.flatMap(withoutBraces).map((glob) => `:(glob)${glob}`),
    ...links.map(({ target }) => `:(literal)${target}`),
  ]).filter(({ isRoot }) => !(isRoot && shallow));

  // With no remote, only such files suggest that this is the repository at all.
  if (commits.length === 0 && !checkoutRepo(root)) return null;

  const isInForce = (topic: string) => sum(commits.map(({ rules }) => rules.get(topic) ?? 0)) > 0;
  const readers = [...INSTRUCTION_FILES].map(([id, { reads }]) => ({
    id,
    reads: picomatch(reads, { dot: true }),
  }));
  const edits = commits.map(({ date, commit, subject, files, rules }) => {
    const names = [
      ...files,
      ...links.flatMap(({ path, target }) => (files.includes(target) ? path : [])),
    ];
    return {
      ...{ date, commit, subject, files },
      bots: readers.filter(({ reads }) => names.some((name) => reads(name))).map(({ id }) => id),
      topics: [...rules].flatMap(([topic, added]) => (added > 0 && isInForce(topic) ? topic : [])),
    };
  });
  return { shallow, edits };
}

/**
 * Dates each topic's fix by the latest commit that added a rule for it, unless the taxonomy gives a
 * date. A rule in one repository says nothing of the others, so among several nothing is dated.
 */
export function withFixDates(
  taxonomy: Taxonomy,
  history: InstructionHistory | null,
  repos: string[],
): Taxonomy {
  if (!history || repos.length > 1) return taxonomy;
  const topics = taxonomy.topics.map((topic) => {
    const fix = history.edits.find((edit) =>
      edit.topics.some((id) => findTopic(taxonomy, id) === topic),
    );
    return { ...topic, fixedOn: topic.fixedOn ?? fix?.date ?? null };
  });
  return { ...taxonomy, topics };
}

function checkoutOf({ cwd, workspace }: Context, repos: string[]): string | undefined {
  if (workspace.isDemo) return undefined;
  return unique(
    [workspace.root, cwd].filter(existsSync).map((dir) => git(dir, 'rev-parse', '--show-toplevel')),
  )
    .filter(Boolean)
    .find((root) => {
      const remote = checkoutRepo(root);
      return !remote || repos.some((repo) => repoKey(repo) === repoKey(remote.repo));
    });
}

function defaultBranch(root: string): string {
  const exists = (name: string) => git(root, 'rev-parse', '--verify', '--quiet', name) !== '';
  return DEFAULT_BRANCHES.find(exists) ?? 'HEAD';
}

/** `CLAUDE.md` is often a link, and then the edits are to the file that it points at. */
function linkedFiles(root: string, branch: string, globs: string[]) {
  const isRead = picomatch(globs, { dot: true });
  return [...git(root, 'ls-tree', '-r', branch).matchAll(SYMBOLIC_LINK)]
    .filter(([, , path = '']) => isRead(path))
    .map(([, blob = '', path = '']) => ({
      path,
      target: posix.join(posix.dirname(path), git(root, 'cat-file', 'blob', blob)),
    }))
    .filter(({ target }) => !target.startsWith('..'));
}

/** Along first parents, so that a change is dated by its merge and not by when it was written. */
function logOf(root: string, branch: string, paths: string[]): LoggedCommit[] {
  const log = git(
    root,
    ...['log', '--first-parent', '-m', '--root', '--raw', '--patch', '--unified=0'],
    ...['--no-renames', '--no-color', '--no-ext-diff', '--no-textconv', '--no-show-signature'],
    ...['--format=%x00%H%x09%ct%x09%P%x09%s', branch, '--', ...paths],
  );
  return log.split('\0').slice(1).map(parseCommit);
}

function parseCommit(entry: string): LoggedCommit {
  const [header = ''] = entry.split('\n', 1);
  const [commit = '', seconds, parents, ...subject] = header.split('\t');
  return {
    date: new Date(Number(seconds) * 1000).toISOString().slice(0, 10),
    commit,
    subject: excerpt(subject.join(' '), SUBJECT_LENGTH),
    files: [...entry.matchAll(/^:\d{6} [^\t]+\t(.+)$/gm)].map(([, path = '']) => path),
    isRoot: parents === '',
    rules: rulesAddedBy(entry),
  };
}

/** In a JSON file, all the rules are on one line. */
function rulesAddedBy(patch: string): Map<string, number> {
  const added = new Map<string, number>();
  for (const [line, sign] of patch.matchAll(/^([+-]).*/gm)) {
    for (const [, topic = ''] of line.matchAll(RULE_MARKER)) {
      added.set(topic, (added.get(topic) ?? 0) + (sign === '+' ? 1 : -1));
    }
  }
  return added;
}

/** Git's globs have no braces: `{A,B}.md` becomes `A.md` and `B.md`. */
function withoutBraces(glob: string): string[] {
  const [braces, choices] = /\{([^{}]*)\}/.exec(glob) ?? [];
  if (!braces || !choices) return [glob];
  return choices.split(',').flatMap((choice) => withoutBraces(glob.replace(braces, choice)));
}
