import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { toJsonText, writeText } from '../../files/write-text.js';
import { presetsOnPath } from '../../judges/program/locate.js';
import { CONFIG_VERSION, configSchema } from '../../workspace/config.js';
import type { Context } from '../../workspace/context.js';
import { refuseInDemo } from '../../workspace/workspace.js';
import type { ScopeOptions } from '../options.js';
import { choiceInOptions, defaultChoice, type RepoChoice } from '../scope.js';
import { type BotSurvey, surveyBots } from './survey-bots.js';

export interface InitResult {
  file: string;
  /** False if there was a configuration already, which is never replaced. */
  written: boolean;
  repos: string[];
  org: string | null;
  /** The bots that the configuration names. None means every known one. */
  agents: string[];
  /** Null under `--offline`. */
  survey: BotSurvey | null;
  /** The coding agents on the PATH that `--judge` can name. None was run. */
  judges: string[];
}

const SCHEMA_FILE = 'reviewgap.config.schema.json';
// By name, because a workspace at a repository's root shares `data/` with the project.
const IGNORED = "# reviewgap's database and cache.\n/reviewgap.db*\n/llm-cache/\n";

export async function init(context: Context, options: ScopeOptions): Promise<InitResult> {
  const { workspace } = context;
  refuseInDemo(workspace);
  const choice = choiceInOptions(context, options) ?? defaultChoice(context);
  const survey = context.offline ? null : await surveyBots(context, choice);
  const file = workspace.paths.config;
  const written = !existsSync(file);
  // Naming only the bots of some repositories would leave the others' findings uncounted.
  const found = survey?.isWhole ? survey.agents.map(({ id }) => id) : [];

  writeText(join(workspace.root, SCHEMA_FILE), toJsonText(configJsonSchema()));
  if (written) {
    writeText(file, toJsonText(configFor(choice, found, options)));
    const ignoreFile = join(workspace.paths.data, '.gitignore');
    if (!existsSync(ignoreFile)) writeText(ignoreFile, IGNORED);
  }
  const agents = written ? found : workspace.config.agents;
  const [org, judges] = [choice.org?.login ?? null, presetsOnPath(context.env)];
  return { file, written, repos: choice.repos, org, agents, survey, judges };
}

function configFor({ repos, org }: RepoChoice, agents: string[], options: ScopeOptions): object {
  const ofOrg = org && { org: org.login, include: options.include, exclude: options.exclude };
  return { $schema: `./${SCHEMA_FILE}`, version: CONFIG_VERSION, repos, ...ofOrg, agents };
}

function configJsonSchema(): object {
  // Draft 7 is the one that editors support in full.
  const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
  return { title: 'reviewgap configuration', ...schema };
}
