import { type Arguments, isOn, readArguments, valuesOf } from '../options.js';
import type { RunCommand } from '../shell/commands-run.js';
import { folderAfter } from '../shell/folders.js';
import { repoTarget, urlTarget } from './targets.js';
import type { Write } from './write.js';

const GIT = { short: 'Cc', long: 'git-dir work-tree namespace config-env', leading: true };
const PUSH = { short: 'o', long: 'push-option receive-pack exec repo recurse-submodules' };
const CLONE = {
  short: 'bocuj',
  long: `branch origin config upload-pack jobs depth filter reference template separate-git-dir
    shallow-since shallow-exclude revision upstream-remote-name`,
};
const ABBREVIABLE = ['--mirror', '--dry-run'];

export function gitWrite(command: RunCommand): Write | undefined {
  const git = readArguments(command.args, GIT);
  const [subcommand, ...rest] = git.operands;
  if (subcommand !== 'push' || isOn(git, 'help', 'h')) return undefined;
  const push = readArguments(rest.map(spelledOut), PUSH);
  if (isOn(push, 'help', 'h') || isOn(push, 'dry-run', 'n')) return undefined;

  const [remote = valuesOf(push, 'repo').at(-1) ?? 'origin', ...refspecs] = push.operands;
  const forcedRef = refspecs.some((refspec) => refspec.startsWith('+'));
  return {
    targets: urlTarget(remote),
    remote,
    folder: folderOf(command, git),
    forces: forcedRef || isOn(push, 'force', 'f') || isOn(push, 'mirror'),
  };
}

/** A remote that a command is about to set, and that git cannot yet be asked about. */
export interface NewRemote {
  folder: string;
  name: string;
  repo: string;
}

/** From `git remote add` or `set-url`, or the origin of `git clone` or `gh repo clone`. */
export function remoteSetBy(command: RunCommand): NewRemote[] {
  const { program, args } = command;
  const git = readArguments(program === 'git' ? args : [], GIT);
  const words = program === 'gh' && args[0] === 'repo' ? args.slice(1) : git.operands;
  if (program === 'git' && words[0] === 'remote') {
    const [, verb = '', name = '', url = ''] = readArguments(words, { short: 'tm' }).operands;
    const repos = ['add', 'set-url'].includes(verb) ? urlTarget(url) : [];
    return repos.map((repo) => ({ folder: folderOf(command, git), name, repo }));
  }
  if (words[0] !== 'clone') return [];
  // What follows `--` is the source for git, and git's own options for gh.
  const own =
    program === 'gh' && words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  const [, source = '', path] = readArguments(own, CLONE).operands;
  return (program === 'gh' ? repoTarget(source) : urlTarget(source)).map((repo) => ({
    folder: folderAfter(folderOf(command, git), path ?? repo.slice(repo.indexOf('/') + 1)),
    name: 'origin',
    repo,
  }));
}

/** Git finds a checkout's remotes from inside its `.git` folder too. */
function folderOf({ folder, env }: RunCommand, git: Arguments): string {
  const gitDir = valuesOf(git, 'git-dir').at(-1) ?? env.get('GIT_DIR');
  return folderAfter(folder, ...valuesOf(git, 'C'), ...(gitDir ? [gitDir] : []));
}

/** Git takes any beginning of a long option that no other shares. */
function spelledOut(word: string): string {
  return ABBREVIABLE.find((option) => word.length > 3 && option.startsWith(word)) ?? word;
}
