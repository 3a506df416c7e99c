import { z } from 'zod';
import { jsonIn } from '../../util/json-in.js';
import type { JudgePreset, JudgeRun } from './preset.js';

// Codex has no one switch for its tools. They come from three places: its features, the user's MCP
// servers, and each model's entry in its catalogue.

const TOOL_FEATURES = `shell_tool unified_exec view_image multi_agent multi_agent_v2 apps plugins hooks
  goals image_generation browser_use computer_use sleep_tool tool_suggest memories code_mode
  code_mode_only code_mode_host`;

const SETTINGS = [
  // Unlike `--disable`, this form is no error in a version that lacks the feature.
  ...TOOL_FEATURES.split(/\s+/).map((feature) => `features.${feature}=false`),
  'web_search="disabled"',
  'agents.enabled=false',
  'tools.experimental_request_user_input.enabled=false',
  'tools.update_plan.enabled=false',
  'skills.include_instructions=false',
  'include_environment_context=false',
  'project_doc_max_bytes=0',
].flatMap(asSetting);

const NO_MODEL_TOOLS = {
  tool_mode: null,
  multi_agent_version: null,
  apply_patch_tool_type: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

const serverList = z.array(z.object({ name: z.string() }));
const modelList = z.object({ models: z.array(z.looseObject({})).min(1) });

export const codex: JudgePreset = {
  name: 'codex',
  title: 'Codex',
  package: '@openai/codex',
  howToLogIn: 'Run "codex login", or set CODEX_API_KEY.',
  modelVariables: [],
  overheadTokens: 2000,
  async ask(run, { instructions, prompt, schema, modelArgs, once }) {
    const [serverArgs, catalogue] = await once(() =>
      Promise.all([withoutServers(run), toollessCatalogue(run)]),
    );
    const fileSetting = (key: string, name: string, text: string): string[] =>
      asSetting(`${key}=${JSON.stringify(run.file(name, text))}`);
    const args = [
      ...['exec', '--sandbox', 'read-only', '--ephemeral', '--skip-git-repo-check'],
      ...[...modelArgs, ...SETTINGS, ...serverArgs],
      ...(catalogue ? fileSetting('model_catalog_json', 'models.json', catalogue) : []),
      ...fileSetting('model_instructions_file', 'instructions.txt', instructions),
      ...['--output-schema', run.file('schema.json', schema), '-'],
    ];
    const ending = await run.start(args, prompt);
    // Its log repeats the prompt, whose comments must not be taken for an error of its own.
    const errors = ending.stderr.match(/^error\b.*/gim)?.at(-1);
    return { ...ending, stderr: errors ?? '', text: ending.stdout };
  },
};

/** The rest of the user's configuration stays if it can, because it may name the model's provider. */
async function withoutServers(run: JudgeRun): Promise<string[]> {
  const { stdout } = await run.start(['mcp', 'list', '--json', ...SETTINGS], '');
  const { data: servers } = serverList.safeParse(jsonIn(stdout));
  if (!servers) return ['--ignore-user-config'];
  const entries = servers.map(({ name }) => `${JSON.stringify(name)}={enabled=false}`);
  return asSetting(`mcp_servers={${entries.join(',')}}`);
}

/** Without one, Codex offers a patch tool and a script runner, which the sandbox and `SETTINGS` block. */
async function toollessCatalogue(run: JudgeRun): Promise<string | undefined> {
  const { stdout } = await run.start(['debug', 'models'], '');
  const models = modelList.safeParse(jsonIn(stdout)).data?.models;
  return models && JSON.stringify({ models: models.map((one) => ({ ...one, ...NO_MODEL_TOOLS })) });
}

function asSetting(setting: string): string[] {
  return ['-c', setting];
}
