import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';

/** The files under test. Each run has its own version of them. */
export interface FilesUnderTest {
  /** The top of the checkout. */
  root: string;
  paths: string[];
}

/** A user's command, with its paths changed so that it can start in a run's repository. */
export interface PlacedCommand {
  words: string[];
  /** The user's own files among them. */
  ownFiles: string[];
  script: string | undefined;
}

const INTERPRETER =
  /^(?:node|tsx|deno|bun|python[\d.]*|uv|ruby|perl|php|(?:ba|z|pw)?sh)(?:\.exe)?$/;
/** After `python -m ruff`, a file is something to check, not a script. */
const NO_SCRIPT = ['-m', '-c', '-e'];
const OPTION_AND_VALUE = /^(--[\w-]+=)?(.*)/s;
const FROM_HERE = /^\.\.?[/\\]/;

/**
 * In old code, `review.js` would name a stranger's file, or none. So a script, and a file written
 * as `./name`, are taken from `cwd`. A file under test is the run's own, however it is written, or
 * both arms would read the same one.
 */
export function placeCommand(
  command: string[],
  cwd: string,
  tested: FilesUnderTest,
): PlacedCommand {
  const script = scriptCandidates(command).find((word) => fileAt(cwd, word));
  const ownFiles: string[] = [];

  function place(path: string): string {
    const file = fileAt(cwd, path);
    if (!file) return path;
    const laid = tested.paths.find((each) => fileAt(tested.root, each) === file);
    if (laid) return `./${laid}`;
    if (path !== script && !FROM_HERE.test(path)) return path;
    ownFiles.push(file);
    return resolve(cwd, path);
  }

  const words = command.map((word) => {
    const [, option = '', value = ''] = OPTION_AND_VALUE.exec(word) ?? [];
    return option + place(value);
  });
  return { words, ownFiles, script };
}

/** What follows the interpreter, which need not come first, as in `npx tsx review.ts`. */
function scriptCandidates(command: string[]): string[] {
  const isInterpreter = (word: string): boolean => INTERPRETER.test(basename(word));
  const at = command.findIndex(isInterpreter);
  if (at < 0 || NO_SCRIPT.includes(command[at + 1] ?? '')) return [];
  return command.slice(at).filter((word) => !isInterpreter(word));
}

/** The real path, if this names a file. */
function fileAt(folder: string, path: string): string | undefined {
  const full = resolve(folder, path);
  return existsSync(full) && statSync(full).isFile() ? realpathSync(full) : undefined;
}
