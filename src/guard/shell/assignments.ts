import type { Assignment, Command } from 'unbash';
import { expandText, type ShellVariables, UNKNOWN } from './expand.js';
import { type Invocation, NAME_AND_VALUE } from './wrappers.js';

const FORGETTING = ['read', 'unset', 'mapfile', 'readarray'];
const DECLARING = ['export', 'declare', 'typeset', 'local', 'readonly'];

/** The names that `export` was given, one a line. No script can name this variable. */
const EXPORTED = 'exported names';

/** What the script itself has put in a command's environment. */
export function environmentOf(command: Command, variables: ShellVariables): ShellVariables {
  const exported = exportedNames(variables)
    .filter((name) => variables.has(name))
    .map((name) => [name, variables.get(name) ?? UNKNOWN] as const);
  return new Map([...exported, ...prefixesOf(command, variables)]);
}

/** The `NAME=value` words before a command's name. Each may use those before it. */
function prefixesOf({ prefix }: Command, variables: ShellVariables): ShellVariables {
  const assignments = prefix.filter((word) => word.type === 'Assignment');
  if (assignments.length === 0) return new Map();
  const visible = new Map(variables);
  for (const assignment of assignments) assign(assignment, visible);
  return new Map(assignments.map(({ name }) => [name, visible.get(name) ?? UNKNOWN]));
}

/** Records what a command does to the shell's own variables. */
export function applyAssignments(
  command: Command,
  { program, args }: Invocation,
  variables: ShellVariables,
): void {
  for (const word of command.name ? command.args : command.prefix) {
    if (word.type === 'Assignment') assign(word, variables);
  }
  if (FORGETTING.includes(program)) for (const name of args) variables.delete(name);
  if (program === 'printf' && args[0] === '-v') variables.delete(args[1] ?? '');
  if (program === 'export') noteExports(command, variables);
  if (DECLARING.includes(program)) assignQuoted(args, variables);
}

/** Quoted whole, as in `export "A=b"`, an assignment is parsed as a plain word. */
function assignQuoted(args: string[], variables: ShellVariables): void {
  for (const [, name, value = ''] of args.map((word) => NAME_AND_VALUE.exec(word) ?? [])) {
    if (name) variables.set(name, value);
  }
}

function noteExports({ args }: Command, variables: ShellVariables): void {
  const names = args.flatMap(({ text }) => /^["']?(\w+)/.exec(text)?.[1] ?? []);
  variables.set(EXPORTED, [...new Set([...exportedNames(variables), ...names])].join('\n'));
}

function exportedNames(variables: ShellVariables): string[] {
  return variables.get(EXPORTED)?.split('\n') ?? [];
}

function assign({ name, value, append, index }: Assignment, variables: ShellVariables): void {
  const before = append ? (variables.get(name) ?? UNKNOWN) : '';
  const isPlain = value.type === 'Word' && !index;
  variables.set(name, isPlain ? before + expandText(value, variables) : UNKNOWN);
}
