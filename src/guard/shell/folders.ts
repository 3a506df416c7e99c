import { isAbsolute, resolve } from 'node:path';
import { readArguments } from '../options.js';
import { type ShellVariables, UNKNOWN } from './expand.js';

// The working folder is kept in the shell's own `PWD`, so that it follows the rules of subshells.

/** The folders that `pushd` has left, one a line. No script can name this variable. */
const STACK = 'folder stack';

/** Where going to each of `paths` in turn leads. It is `UNKNOWN` if the text does not tell. */
export function folderAfter(folder: string, ...paths: string[]): string {
  return paths.reduce(folderAt, folder);
}

function folderAt(from: string, path: string): string {
  const full = path.replace(/^~(?=\/|$)/, () => process.getBuiltinModule('node:os').homedir());
  const isUnknown = path.includes(UNKNOWN) || (from === UNKNOWN && !isAbsolute(full));
  return isUnknown ? UNKNOWN : resolve(from, full);
}

export function isWithin(folder: string, parent: string): boolean {
  return (
    parent !== UNKNOWN &&
    folder.startsWith(parent) &&
    /^(?:$|[/\\])/.test(folder.slice(parent.length))
  );
}

export function workingFolder(variables: ShellVariables): string {
  return variables.get('PWD') ?? UNKNOWN;
}

/** Records what `cd`, `pushd` and `popd` do. */
export function applyFolderChange(
  program: string,
  args: string[],
  variables: ShellVariables,
): void {
  if (!['cd', 'pushd', 'popd'].includes(program)) return;
  const here = workingFolder(variables);
  const stack = variables.get(STACK)?.split('\n') ?? [];
  const [path] = readArguments(args, {}).operands;

  let next = UNKNOWN;
  if (program === 'popd') next = stack.pop() || UNKNOWN;
  else if (path === '-') next = variables.get('OLDPWD') ?? UNKNOWN;
  else if (path !== undefined) next = folderAfter(here, path);
  else if (program === 'cd') next = folderAfter(here, '~');
  if (program === 'pushd') stack.push(here);
  variables.set('OLDPWD', here).set('PWD', next).set(STACK, stack.join('\n'));
}
