import { type Arguments, isOn, readArguments, valuesOf } from '../options.js';
import type { RunCommand } from '../shell/commands-run.js';
import { apiWrite } from './gh-api.js';
import { type GhCommand, writingCommand } from './gh-commands.js';
import { itemTarget, repoTarget } from './targets.js';
import type { Write } from './write.js';

export function ghWrite(command: RunCommand): Write | undefined {
  const names = commandNames(command.args);
  const write = names[0] === 'api' ? apiWrite(command) : verbWrite(names, command.args);
  const byPrefix = command.env.get('GH_REPO');
  if (!write || byPrefix === undefined) return write;
  return { ...write, targets: [...write.targets, ...repoTarget(byPrefix)], remote: undefined };
}

/** Until it has found the subcommand, gh takes the word after any lone option for its value. */
function commandNames(args: string[]): string[] {
  return args.filter(
    (word, index) => !word.startsWith('-') && !/^(?:-\w|--[\w-]+)$/.test(args[index - 1] ?? ''),
  );
}

function verbWrite(names: string[], args: string[]): Write | undefined {
  const command = writingCommand(names);
  if (!command) return undefined;
  const name = `${command.group} ${command.verb}`;
  const read = readArguments(args, command.syntax);
  if (onlyReads(name, read)) return undefined;

  const targets = targetsOf(command, read);
  const isElsewhere = read.options.some(([option]) => ['R', 'repo', 'org', 'o'].includes(option));
  const usesCheckout = !command.writesToAccount && !isElsewhere && targets.length === 0;
  return {
    targets: [...targets, ...valuesOf(read, 'branch-repo').flatMap(repoTarget)],
    remote: usesCheckout ? 'origin' : undefined,
    forces:
      (name === 'pr merge' && isOn(read, 'admin')) || (name === 'repo sync' && isOn(read, 'force')),
  };
}

function onlyReads(name: string, read: Arguments): boolean {
  // With a value, `-h` is a repository's home page.
  const asksHelp = isOn(read, 'help') || (isOn(read, 'h') && valuesOf(read, 'h').length === 0);
  const listsBranches = name === 'issue develop' && isOn(read, 'list', 'l');
  // With no destination it pulls into the checkout. Forced, it can still throw commits away.
  const pulls = name === 'repo sync' && read.operands.length < 3 && !isOn(read, 'force');
  return asksHelp || isOn(read, 'dry-run') || listsBranches || pulls;
}

function targetsOf({ group, verb }: GhCommand, read: Arguments): string[] {
  // A fork or a codespace is made from the repository that is named, and leaves it as it is.
  if (verb === 'fork' || group === 'codespace') return [];
  const named = valuesOf(read, 'R', 'repo').slice(-1).flatMap(repoTarget);
  const operands = read.operands.slice(2);
  if (group === 'repo') return [...named, ...repoTarget(operands[0] ?? '')];
  const takesUrl = ['pr', 'issue', 'discussion'].includes(group);
  return takesUrl ? [...named, ...operands.flatMap(itemTarget)] : named;
}
