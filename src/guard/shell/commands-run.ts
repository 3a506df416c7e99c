import {
  type AndOr,
  type Command,
  forEachChild,
  type Pipeline,
  parse,
  type SyntaxNode,
} from 'unbash';
import { applyAssignments, environmentOf } from './assignments.js';
import { inputOf, outputOf, type ShellVariables, UNKNOWN, wordsOf } from './expand.js';
import { applyFolderChange, folderAfter, workingFolder } from './folders.js';
import { type Discarded, redirected, STDERR, STDOUT } from './streams.js';
import { type Invocation, scriptOf, unwrap } from './wrappers.js';

export interface RunCommand extends Invocation {
  /** Where it runs. */
  folder: string;
  stdin: string;
  /** Its output goes to `/dev/null`, or its failure is swallowed. */
  hidden: boolean;
}

interface ParsedScript {
  commands: RunCommand[];
  /** Each text that has a syntax error. */
  unparsable: string[];
}

/** What surrounds a command. A subshell gets its own `shell`. */
interface ShellScope {
  parsed: ParsedScript;
  text: string;
  depth: number;
  shell: { variables: ShellVariables; discarded: Discarded };
  stdin: string;
  swallowed: boolean;
}

const DEEPEST_SHELL = 8;

/** Every simple command that the shell would run for `text`. Nothing is run. */
export function commandsRun(text: string, cwd: string): ParsedScript {
  const parsed: ParsedScript = { commands: [], unparsable: [] };
  const shell = { variables: new Map([['PWD', cwd]]), discarded: new Set<number>() };
  visit(parse(text), { parsed, text, depth: 0, shell, stdin: UNKNOWN, swallowed: false });
  return parsed;
}

function visit(node: SyntaxNode, scope: ShellScope): void {
  const { variables } = scope.shell;
  if (node.type === 'Script' && node.errors?.length) scope.parsed.unparsable.push(scope.text);
  if (node.type === 'For' || node.type === 'Select') variables.delete(node.name.value);

  if (node.type === 'AndOr') visitAndOr(node, scope);
  else if (node.type === 'Pipeline') visitPipeline(node, scope);
  else forEachChild(node, (child) => visit(child, scopeWithin(node, child, scope)));

  if (node.type === 'Command') visitCommand(node, scope);
}

function scopeWithin(parent: SyntaxNode, child: SyntaxNode, scope: ShellScope): ShellScope {
  const { variables, discarded } = scope.shell;
  if (parent.type === 'Redirected' && child === parent.command) {
    const shell = { variables, discarded: redirected(discarded, parent.redirects, variables) };
    return { ...scope, shell, stdin: inputOf(parent.redirects, variables) ?? scope.stdin };
  }
  // A script within a command is a substitution, which captures standard output.
  const captures = child.type === 'Script';
  if (!captures && parent.type !== 'Subshell') return scope;
  const kept = [...discarded].filter((descriptor) => !captures || descriptor !== STDOUT);
  return { ...scope, shell: { variables: new Map(variables), discarded: new Set(kept) } };
}

/** Each part of a pipeline is a subshell, so a `cd` in one moves nothing else. */
function visitPipeline({ commands }: Pipeline, scope: ShellScope): void {
  const { variables, discarded } = scope.shell;
  for (const [index, command] of commands.entries()) {
    const stdin = index === 0 ? scope.stdin : outputOf(commands[index - 1], variables);
    const shell = commands.length > 1 ? { variables: new Map(variables), discarded } : scope.shell;
    visit(command, { ...scope, stdin, shell });
  }
}

function visitAndOr({ commands, operators }: AndOr, scope: ShellScope): void {
  const lastSwallow = commands.findLastIndex(
    (command, index) => operators[index - 1] === '||' && alwaysSucceeds(command, scope),
  );
  for (const [index, command] of commands.entries()) {
    visit(command, { ...scope, swallowed: scope.swallowed || index < lastSwallow });
  }
}

function alwaysSucceeds(node: SyntaxNode, { shell }: ShellScope): boolean {
  const first = node.type === 'Pipeline' ? node.commands[0] : node;
  if (first?.type !== 'Command') return false;
  const { program, args } = unwrap(wordsOf(first, shell.variables), new Map());
  return ['true', ':', 'echo'].includes(program) || (program === 'exit' && args[0] === '0');
}

function visitCommand(command: Command, scope: ShellScope): void {
  const { variables } = scope.shell;
  const words = wordsOf(command, variables);
  const invocation = unwrap(words, environmentOf(command, variables));
  const discarded = redirected(scope.shell.discarded, command.redirects, variables);
  const stdin = inputOf(command.redirects, variables) ?? scope.stdin;
  const hidden = scope.swallowed || discarded.has(STDOUT) || discarded.has(STDERR);
  const folder = folderAfter(workingFolder(variables), ...invocation.moves);
  scope.parsed.commands.push({ ...invocation, folder, stdin, hidden });

  applyAssignments(command, invocation, variables);
  applyFolderChange(invocation.program, invocation.args, variables);
  if (words.length === 1 && words[0] === 'exec') scope.shell.discarded = discarded;

  const script = scriptOf(invocation, stdin);
  if (script === undefined) return;
  const inherited = new Map([...variables, ...invocation.env]).set('PWD', folder);
  const shell = { variables: invocation.program === 'eval' ? variables : inherited, discarded };
  const inner = { text: script, depth: scope.depth + 1, stdin: script === stdin ? UNKNOWN : stdin };
  if (inner.depth > DEEPEST_SHELL) throw new Error(`it nests shells over ${DEEPEST_SHELL} deep.`);
  visit(parse(script), { ...scope, ...inner, shell });
}
