import type { Judge } from '../../judges/judge.js';
import {
  CODING_AGENT,
  DEFAULT_JUDGE,
  isSameJudge,
  judgeKind,
  judgeNamed,
  PERSON,
} from '../../judges/registry.js';
import type { JudgeIdentity } from '../../model/judgement.js';
import { UsageError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { chooseJudge } from '../audit/choose-judge.js';
import type { ReportOptions } from '../options.js';
import { parsePercent } from './sample.js';

/** The `version` of a model's answers in the first release. */
const FIRST_INSTRUCTIONS = '1';

/** What `--verify` asked for: the share of PRs, and the judge that checks them. */
export interface Verifier {
  percent: number;
  identity: JudgeIdentity;
  /** False with `--no-audit`, and for a judge that answers in its own time, such as a person. */
  isAsked: boolean;
}

/** Null without `--verify`. It calls no model. */
export async function chooseVerifier(
  context: Context,
  options: ReportOptions,
): Promise<Verifier | null> {
  if (options.verify === undefined) return null;
  const percent = parsePercent(options.verify, '--verify');
  const named = options.judge ?? defaultName(context, options);
  const name = typeof named === 'object' ? named.identity?.name : judgeNamed(named);
  if (name === DEFAULT_JUDGE) {
    throw new UsageError('--verify needs a better judge to check the local one.', {
      hint: 'Add --judge claude, --judge codex or --judge llm. With the skills, add --judge agent.',
    });
  }
  const isRunnable = typeof named === 'object' || typeof judgeKind({ name }).prepare !== 'string';
  const isAsked = isRunnable && !options.existingOnly;
  if (options.force && !isAsked) {
    throw new UsageError(
      `--force has nobody to ask again: this run does not call the ${name} judge.`,
    );
  }
  if (!isAsked) return { percent, identity: storedIdentity(named, name, options.model), isAsked };
  return { percent, identity: (await chooseJudge(context, options)).judge.identity, isAsked };
}

/**
 * A judge that is asked with its default model does not own answers that named another. Nor do the
 * first release's count, since it asked a model for neither seriousness nor topics.
 */
export function isOwnAnswer({ identity, isAsked }: Verifier, by: JudgeIdentity): boolean {
  if (judgeKind(by).isRemote && by.version === FIRST_INSTRUCTIONS) return false;
  return isSameJudge(by, identity) && (!isAsked || by.model === identity.model);
}

/** Where nothing is to be judged now, the answers are most likely a coding agent's. */
function defaultName({ workspace }: Context, { existingOnly }: ReportOptions): string {
  const configured = workspace.config.judge ?? DEFAULT_JUDGE;
  return existingOnly && configured === DEFAULT_JUDGE ? CODING_AGENT : configured;
}

function storedIdentity(named: string | Judge, name: string, model?: string): JudgeIdentity {
  if (typeof named === 'object') return named.identity;
  return name === PERSON.name ? PERSON : { name, model: model ?? null, version: 'any' };
}
