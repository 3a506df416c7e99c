import { join } from 'node:path';
import type { JudgeIdentity, TopicChoice } from '../model/judgement.js';
import { foldName, suggestName } from '../util/closest-name.js';
import { UsageError } from '../util/errors.js';
import type { Context } from '../workspace/context.js';
import type { ChosenJudge, Judge } from './judge.js';
import { callLimits, describeModel, llmSettings } from './llm/settings.js';
import type { Connection } from './model/connection.js';
import { locateCommand, locatePreset } from './program/locate.js';
import type { JudgePreset } from './program/preset.js';
import { JUDGE_PRESETS } from './program/presets.js';

/** What the rest of the program needs to know about a judge. */
export interface JudgeKind {
  /** A judge's answers give way only to those of an equal or higher rank, or to `--force`. */
  rank: number;
  /** A sentence for reports. */
  description: string;
  /** Comments leave the machine, and answers cost money. */
  isRemote: boolean;
  /** It gives the same answers again at no cost, so those out of use need not be kept. */
  isFree: boolean;
  /** Checks its settings at no cost. For a judge that `--judge` cannot run, how to use it. */
  prepare: ((context: Context, options: ModelOptions) => PreparedJudge) | string;
}

export interface ModelOptions {
  /** The model of a remote judge. */
  model?: string | undefined;
  /** The most calls that a remote judge may make. */
  maxCalls?: number | undefined;
  /** The program of the command judge, and its arguments. */
  judgeCommand?: string[] | undefined;
}

export interface PreparedJudge {
  /** Where comments will go, for `doctor`. */
  summary: string;
  /** Loads the judge's code, which is too heavy for a command that does not use it. */
  load(topics: () => TopicChoice[]): Promise<ChosenJudge>;
}

export const DEFAULT_JUDGE = 'local';
/** The judge that `audit --answers` records. */
export const CODING_AGENT = 'agent';

/** Whoever answers the sample of `--verify` by hand. */
export const PERSON: JudgeIdentity = { name: 'person', model: null, version: '1' };

/** The judge that runs the program after `--`. */
export const COMMAND_JUDGE = 'command';

const ASKS_A_MODEL = { rank: 2, isRemote: true, isFree: false };

/**
 * To add a judge, add an entry. The configuration can choose only those that it lists by name. It
 * comes with a checkout, so it must never list one that runs a program.
 */
const JUDGES: Record<string, JudgeKind> = {
  local: {
    rank: 0,
    description: 'It is a quick first pass that runs offline, on rules and small fitted models.',
    isRemote: false,
    isFree: true,
    prepare: () => ({
      summary: 'The judge runs on this machine and needs no key.',
      load: async () => ({ judge: await loadLocalJudge(), window: 1 }),
    }),
  },
  llm: {
    ...ASKS_A_MODEL,
    description: 'It is a language model, called through its API.',
    prepare(context, options) {
      const settings = llmSettings(options, context.env, context.workspace.config.llm);
      return {
        summary: `The llm judge will send comments to ${describeModel(settings)}; not tried.`,
        load: modelLoader(context, options, { name: 'llm', model: settings.model }, async () =>
          (await import('./llm/client.js')).connectApi(settings, context.env),
        ),
      };
    },
  },
  ...Object.fromEntries(JUDGE_PRESETS.map((preset) => [preset.name, presetKind(preset)])),
  [COMMAND_JUDGE]: {
    ...ASKS_A_MODEL,
    description: 'It is a program that was named on the command line.',
    prepare(context, options) {
      const command = locateCommand(options.judgeCommand ?? [], context);
      const identity = { name: COMMAND_JUDGE, model: options.model ?? command.id };
      return {
        summary: `The command judge will give comments to ${command.program}; not run.`,
        load: modelLoader(context, options, identity, async () =>
          (await import('./program/connect.js')).connectCommand(
            command,
            options.model,
            context.env,
          ),
        ),
      };
    },
  },
  agent: {
    rank: 3,
    description: 'It is a coding agent, which could also read the repository.',
    isRemote: true,
    isFree: false,
    prepare: 'A coding agent judges through "reviewgap audit <pr> --packet" and "--answers".',
  },
  [PERSON.name]: {
    rank: 4,
    description: "It is a person, who read the comments without seeing another judge's answers.",
    isRemote: false,
    isFree: false,
    prepare: 'A person judges only a random sample. Add --verify, with the percentage to check.',
  },
};

/** Any name that has no entry: a judge that a program passes to the library. */
const OWN_JUDGE: JudgeKind = {
  rank: 1,
  description: 'It was supplied by a program that uses reviewgap as a library.',
  isRemote: false,
  isFree: false,
  prepare: 'Pass it to the library as "judge".',
};

export function judgeKind({ name, custom }: Pick<JudgeIdentity, 'name' | 'custom'>): JudgeKind {
  return (!custom && Object.hasOwn(JUDGES, name) && JUDGES[name]) || OWN_JUDGE;
}

/** A program's own judge, kept apart from a built-in one of the same name and from its rank. */
export function ownIdentity(identity: JudgeIdentity): JudgeIdentity {
  return judgeKind(identity) === OWN_JUDGE ? identity : { ...identity, custom: true };
}

/** The registry's spelling of a name that a user typed. */
export function judgeNamed(typed: string): string {
  const names = Object.keys(JUDGES);
  const name = names.find((known) => foldName(known) === foldName(typed));
  if (name) return name;
  throw new UsageError(`There is no judge "${typed}".`, { hint: suggestName(typed, names) });
}

export async function loadLocalJudge(): Promise<Judge> {
  return (await import('./local/local-judge.js')).createLocalJudge();
}

/**
 * Whether answers by `stored` are the wanted judge's own. An upgrade that rewords a remote judge's
 * instructions must not spend money unasked, so its version does not count, and nor does its model
 * where none is wanted.
 */
export function isSameJudge(stored: JudgeIdentity, wanted: JudgeIdentity): boolean {
  if (stored.name !== wanted.name || judgeKind(stored) !== judgeKind(wanted)) return false;
  if (judgeKind(wanted).isRemote) return wanted.model === null || stored.model === wanted.model;
  return stored.model === wanted.model && stored.version === wanted.version;
}

/** Whether the wanted judge leaves answers by `stored` in place: they are its own, or better. */
export function standsFor(stored: JudgeIdentity, wanted: JudgeIdentity): boolean {
  return isSameJudge(stored, wanted) || judgeKind(stored).rank > judgeKind(wanted).rank;
}

function presetKind(preset: JudgePreset): JudgeKind {
  return {
    ...ASKS_A_MODEL,
    description: `It is a language model, asked through ${preset.title} with no tools.`,
    prepare(context, options) {
      const { name } = preset;
      const program = locatePreset(preset, context.env);
      return {
        summary: `The ${name} judge will send comments through ${program}; its login was not tried.`,
        load: modelLoader(context, options, { name, model: options.model ?? null }, async () => {
          const { connectPreset } = await import('./program/connect.js');
          return connectPreset(preset, program, options.model, context.env);
        }),
      };
    },
  };
}

function modelLoader(
  { workspace }: Context,
  options: ModelOptions,
  identity: Pick<JudgeIdentity, 'name' | 'model'>,
  connect: () => Promise<Connection>,
): PreparedJudge['load'] {
  return async (topics) =>
    (await import('./model/model-judge.js')).modelJudge({
      ...identity,
      connection: await connect(),
      limits: callLimits(options, workspace.config.llm),
      cacheFolder: join(workspace.paths.data, 'llm-cache'),
      topics: topics(),
    });
}
