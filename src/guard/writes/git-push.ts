import { isOn, readArguments, valuesOf } from '../options.js';
import type { RunCommand } from '../shell/commands-run.js';
import { urlTarget } from './targets.js';
import type { Write } from './write.js';

const GIT = { short: 'Cc', long: 'git-dir work-tree namespace config-env', leading: true };
const PUSH = { short: 'o', long: 'push-option receive-pack exec repo recurse-submodules' };
const ABBREVIABLE = ['--mirror', '--dry-run'];

export function gitWrite({ args }: RunCommand): Write | undefined {
  const git = readArguments(args, GIT);
  const [subcommand, ...rest] = git.operands;
  if (subcommand !== 'push' || isOn(git, 'help', 'h')) return undefined;
  const push = readArguments(rest.map(spelledOut), PUSH);
  if (isOn(push, 'help', 'h') || isOn(push, 'dry-run', 'n')) return undefined;

  const [remote = valuesOf(push, 'repo').at(-1) ?? 'origin', ...refspecs] = push.operands;
  const forcedRef = refspecs.some((refspec) => refspec.startsWith('+'));
  return {
    targets: urlTarget(remote),
    remote,
    forces: forcedRef || isOn(push, 'force', 'f') || isOn(push, 'mirror'),
  };
}

/** Git takes any beginning of a long option that no other shares. */
function spelledOut(word: string): string {
  return ABBREVIABLE.find((option) => word.length > 3 && option.startsWith(word)) ?? word;
}
