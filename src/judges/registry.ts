import { join } from 'node:path';
import type { JudgeIdentity } from '../model/judgement.js';
import type { Config } from '../workspace/config.js';
import type { Context } from '../workspace/context.js';
import type { ChosenJudge, Judge } from './judge.js';
import { describeModel, llmSettings } from './llm/settings.js';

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
  /** It says what became of a bot's finding, so a new reply is a question for it. */
  labelsOutcomes: boolean;
  /** Checks its settings at no cost. For a judge that `--judge` cannot run, how to use it. */
  prepare: ((context: Context, options: ModelOptions) => PreparedJudge) | string;
}

export interface ModelOptions {
  /** The model of a remote judge. */
  model?: string | undefined;
  /** The most calls that a remote judge may make. */
  maxCalls?: number | undefined;
}

export interface PreparedJudge {
  /** Where comments will go, for `doctor`. */
  summary: string;
  /** Loads the judge's code, which is too heavy for a command that does not use it. */
  load(): Promise<ChosenJudge>;
}

export const DEFAULT_JUDGE = 'local';
/** The judge that `audit --answers` records. */
export const CODING_AGENT = 'agent';

/** To add a judge, add an entry. To let the configuration choose it, list its name there too. */
const JUDGES: Record<NonNullable<Config['judge']>, JudgeKind> & Record<string, JudgeKind> = {
  local: {
    rank: 0,
    description: 'It is a quick first pass that runs offline, on rules and small fitted models.',
    isRemote: false,
    isFree: true,
    labelsOutcomes: true,
    prepare: () => ({
      summary: 'The judge runs on this machine and needs no key.',
      load: async () => ({ judge: await loadLocalJudge(), window: 1 }),
    }),
  },
  llm: {
    rank: 2,
    description: 'It is a language model, called through its API.',
    isRemote: true,
    isFree: false,
    labelsOutcomes: false,
    prepare({ env, workspace }, options) {
      const settings = llmSettings(options, env, workspace.config.llm);
      const cache = join(workspace.paths.data, 'llm-cache');
      return {
        summary: `The llm judge will send comments to ${describeModel(settings)}; not tried.`,
        load: async () => (await import('./llm/llm-judge.js')).chooseLlmJudge(settings, cache),
      };
    },
  },
  agent: {
    rank: 3,
    description: 'It is a coding agent, which could also read the repository.',
    isRemote: true,
    isFree: false,
    labelsOutcomes: false,
    prepare: 'A coding agent judges through "reviewgap audit <pr> --packet" and "--answers".',
  },
};

/** Any name that has no entry: a judge that a program passes to the library. */
const OWN_JUDGE: JudgeKind = {
  rank: 1,
  description: 'It was supplied by a program that uses reviewgap as a library.',
  isRemote: false,
  isFree: false,
  labelsOutcomes: true,
  prepare: 'Pass it to the library as "judge".',
};

export function judgeKind({ name }: Pick<JudgeIdentity, 'name'>): JudgeKind {
  return (Object.hasOwn(JUDGES, name) && JUDGES[name]) || OWN_JUDGE;
}

export function judgeNames(): string[] {
  return Object.keys(JUDGES);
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
  if (stored.name !== wanted.name) return false;
  if (judgeKind(wanted).isRemote) return wanted.model === null || stored.model === wanted.model;
  return stored.model === wanted.model && stored.version === wanted.version;
}

/** Whether the wanted judge leaves answers by `stored` in place: they are its own, or better. */
export function standsFor(stored: JudgeIdentity, wanted: JudgeIdentity): boolean {
  return isSameJudge(stored, wanted) || judgeKind(stored).rank > judgeKind(wanted).rank;
}
