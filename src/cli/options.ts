import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  OPTIONS,
  type OptionName,
  type OptionSpec,
  type Options,
  type OptionValues,
} from '../pipeline/options.js';
import type { Context } from '../workspace/context.js';

type FlagName = Exclude<OptionName, 'reporter' | 'adapters' | 'judgeCommand'>;

/** The shared flags, under the library's names for them: `--repo` arrives as `repos`. */
export interface SharedFlags
  extends Options<FlagName | 'judgeCommand', OptionValues & { amount: string; judge: string }> {
  json?: boolean;
  debug?: boolean;
}

/** Adds the named options of `pipeline/options.ts` to a command, and `--debug`. */
export function withShared(command: Command, ...names: (FlagName | 'json')[]): Command {
  for (const name of names) {
    if (name === 'json') command.option('--json', 'print the result as JSON');
    else command.addOption(sharedFlag(name));
  }
  const hasDebug = command.options.some(({ long }) => long === '--debug');
  return hasDebug ? command : command.option('--debug', 'show the stack of an error');
}

/** Lets a command end in `-- PROGRAM ARGS…`, which arrives among the flags as `judgeCommand`. */
export function withJudgeProgram(command: Command): Command {
  command.argument('[program...]', 'after --, for --judge command: the program and its arguments');
  return command.hook('preAction', () => {
    const words: string[] = command.processedArgs.at(-1);
    if (words.length === 0) return;
    if (command.opts().judge?.trim().toLowerCase() !== 'command') {
      command.error(
        `error: too many arguments for '${command.name()}'. A program needs --judge command.`,
        { code: 'commander.excessArguments' },
      );
    }
    command.setOptionValue('judgeCommand', words);
  });
}

function sharedFlag(name: FlagName): Option {
  const { flag, help, takes }: Required<OptionSpec> = OPTIONS[name];
  const option =
    takes === 'names' || takes === 'globs' ? repeatable(flag, help) : new Option(flag, help);
  if (takes === 'count') option.argParser(positiveInteger);
  option.attributeName = () => name;
  // `--no-audit` turns `existingOnly` on, where Commander would turn it off.
  option.negate = false;
  return option;
}

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser(
    (value, earlier: string[] | undefined) => [...(earlier ?? []), value],
  );
}

export function positiveInteger(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

/** Loaded on demand, so that `--help` pays for neither the configuration nor its schema. */
export async function contextFor(flags: SharedFlags): Promise<Context> {
  const [{ createContext }, { terminalReporter }] = await Promise.all([
    import('../workspace/context.js'),
    import('./terminal-reporter.js'),
  ]);
  const { dir, offline, apiUrl } = flags;
  return createContext({ dir, offline, apiUrl, reporter: terminalReporter(process.stderr) });
}
