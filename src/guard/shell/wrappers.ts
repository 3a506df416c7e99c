import { type Arguments, isOn, type OptionSyntax, readArguments, valuesOf } from '../options.js';
import { UNKNOWN } from './expand.js';

/** A program with its arguments, once the programs that only start it are set aside. */
export interface Invocation {
  program: string;
  args: string[];
  /** What the script exported, and the `NAME=value` prefixes, those given to `env` and `sudo` too. */
  env: Map<string, string>;
  /** The folders that those programs change to first, as in `env -C dir`. */
  moves: string[];
}

interface Wrapper extends OptionSyntax {
  /** The command that it runs. Default: its operands. */
  command?(read: Arguments, args: string[]): string[];
  /** The options that name a folder to run it in. */
  chdir?: string[];
}

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    builtin: {},
    command: { command: (read) => (isOn(read, 'v', 'V') ? [] : read.operands) },
    env: {
      short: 'uCSa',
      long: 'unset chdir split-string argv0',
      command: envCommand,
      chdir: ['C', 'chdir'],
    },
    exec: { short: 'a' },
    nice: { short: 'n', long: 'adjustment' },
    nohup: {},
    npx: { short: 'pcw', long: 'package call workspace cache registry', command: npxCommand },
    stdbuf: { short: 'ioe', long: 'input output error' },
    sudo: {
      short: 'ughpCDRTUrt',
      long: 'user group host prompt close-from chdir chroot command-timeout other-user role type',
      command: (read) => (isOn(read, 'l', 'list') ? [] : read.operands),
      chdir: ['D', 'chdir'],
    },
    time: { short: 'fo', long: 'format output' },
    timeout: { short: 'sk', long: 'signal kill-after', command: (read) => read.operands.slice(1) },
    xargs: {
      short: 'IJnPLsdEa',
      attached: 'ile',
      long: 'arg-file delimiter max-args max-procs max-chars process-slot-var',
      command: xargsCommand,
    },
  } satisfies Record<string, Wrapper>),
);

export const NAME_AND_VALUE = /^([A-Za-z_]\w*)=(.*)$/s;

const SHELLS = ['bash', 'sh', 'zsh'];
const SHELL_SYNTAX: OptionSyntax = { short: 'oO', long: 'rcfile init-file', leading: true };

export function unwrap(words: string[], env: Map<string, string>): Invocation {
  const [first = '', ...args] = words;
  const [, name, value = ''] = NAME_AND_VALUE.exec(first) ?? [];
  if (name) return unwrap(args, new Map(env).set(name, value));

  // Windows and macOS find a program in any letter case.
  const program = first
    .toLowerCase()
    .replace(/^.*[/\\]/s, '')
    .replace(/\.(exe|cmd)$/, '');
  const wrapper = WRAPPERS.get(program);
  if (!wrapper) return { program, args, env, moves: [] };
  const read = readArguments(args, { ...wrapper, leading: true });
  const command = isOn(read, 'help') ? [] : (wrapper.command?.(read, args) ?? read.operands);
  const inner = unwrap(command, env);
  return { ...inner, moves: [...valuesOf(read, ...(wrapper.chdir ?? [])), ...inner.moves] };
}

/** The text that `eval` or a shell will run as commands. A script file is out of sight. */
export function scriptOf({ program, args }: Invocation, stdin: string): string | undefined {
  if (program === 'eval') return args.slice(args[0] === '--' ? 1 : 0).join(' ');
  if (!SHELLS.includes(program)) return undefined;
  const read = readArguments(args.map(asDashOption), SHELL_SYNTAX);
  const [operand] = read.operands;
  if (isOn(read, 'n')) return undefined;
  if (isOn(read, 'c')) return operand;
  return ['-', '/dev/stdin'].includes(operand ?? '-') || isOn(read, 's') ? stdin : undefined;
}

// A shell turns an option off with a plus, as in `+o history`.
function asDashOption(word: string): string {
  return word.replace(/^\+(?=[A-Za-z]+$)/, '-');
}

function envCommand(read: Arguments, args: string[]): string[] {
  const [split] = valuesOf(read, 'S', 'split-string');
  if (split === undefined) return read.operands.slice(read.operands[0] === '-' ? 1 : 0);
  // What follows the string belongs to the command in it, options too.
  const after = args.slice(args.findIndex((word) => word.endsWith(split)) + 1);
  return ['env', ...split.trim().split(/\s+/), ...after];
}

function npxCommand(read: Arguments): string[] {
  const [call] = valuesOf(read, 'c', 'call');
  if (call !== undefined) return ['sh', '-c', call];
  const [spec = '', ...args] = read.operands;
  return [spec.replace(/(?!^)@[^/]*$/, ''), ...args];
}

function xargsCommand(read: Arguments): string[] {
  const replaces = read.options.findLast(([name]) => ['I', 'J', 'i', 'replace'].includes(name));
  if (!replaces) return [...read.operands, UNKNOWN];
  return read.operands.map((word) => word.replaceAll(replaces[1] || '{}', UNKNOWN));
}
