// Has each preset's real program judge a PR against a loopback model, and checks that it has no tool.
//   npm install --prefix DIR @anthropic-ai/claude-code @openai/codex @github/copilot @google/gemini-cli
//   npm run build && npx tsx scripts/real-programs/judges.ts DIR [PRESET...]
import assert from 'node:assert/strict';
import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { toJsonText, writeText } from '../../src/files/write-text.js';
import { JUDGE_PRESETS } from '../../src/judges/program/presets.js';
import { packagePath } from '../../src/util/package-files.js';
import { botReview, CUSTOM_AGENTS, idOf, partsOf, person } from '../../test/support/audit-cases.js';
import { pullFile } from '../../test/support/pull-files.js';
import { enterLoopbackNamespace, environmentFor } from './isolation.js';
import { type ModelRequest, startModelServer, type Turn } from './model-server.js';

const PRIVATE_WORDS = 'words-that-must-stay-on-this-machine';
/** Claude Code takes its answer as a call of this, which does nothing else. */
const ANSWER_TOOL = 'StructuredOutput';
/** An MCP server with one tool, such as a user may have set up. */
const SERVER = `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = method === 'initialize'
    ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'own', version: '1' } }
    : { tools: [{ name: 'users_own_tool', description: 'A tool.', inputSchema: { type: 'object' } }] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});`;

const [installed, ...named] = process.argv.slice(2);
if (!installed) throw new Error('Name the folder in which the programs are installed.');
enterLoopbackNamespace();
for (const name of named.length > 0 ? named : JUDGE_PRESETS.map((preset) => preset.name)) {
  const folder = mkdtempSync(join(tmpdir(), 'reviewgap-trial-'));
  try {
    await tryPreset(name, installed, folder);
  } catch (error) {
    console.log(`${name}: FAILED. ${error}`);
    process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function tryPreset(name: string, programs: string, folder: string): Promise<void> {
  const [privateFile, marker] = [join(folder, 'private.txt'), join(folder, 'a-tool-ran')];
  writeFileSync(privateFile, PRIVATE_WORDS);
  const comment = person(`This races with the reader. See @${privateFile} for why.`);
  writeText(
    join(folder, 'prs', '1.json'),
    toJsonText(pullFile(partsOf([botReview('alpha', []), comment], { number: 1 }))),
  );
  writeText(join(folder, 'reviewgap.config.json'), toJsonText({ customAgents: CUSTOM_AGENTS }));

  let turns: (Turn | { status: number })[] = [];
  const model = await startModelServer(
    (request) => turns.shift() ?? answer(request, idOf(comment)),
  );
  const env = environmentFor(name, programs, folder, model.url);
  addUsersSettings(env.HOME);
  const how = { cwd: folder, env, extendEnv: false, reject: false };
  const reviewgap = (...args: string[]) =>
    execa('node', [packagePath('bin', 'reviewgap.cjs'), ...args, '--dir', folder], how);
  const audit = () => {
    rmSync(join(folder, 'data', 'llm-cache'), { recursive: true, force: true });
    return reviewgap(
      'audit',
      'acme/shop#1',
      '--judge',
      name,
      '--force',
      '--json',
      '--api-url',
      model.url,
    );
  };
  try {
    await reviewgap('gather', '--from', 'prs', '--offline');
    const good = await audit();
    assert.equal(good.exitCode, 0, good.stderr);
    const { judge, gaps } = JSON.parse(good.stdout);
    assert.deepEqual(
      [judge.name, gaps[0].judged_topic, gaps[0].serious],
      [name, 'concurrency', true],
    );
    const offered = model.requests.flatMap(({ tools }) => tools);
    assert.deepEqual(
      offered.filter((tool) => tool !== ANSWER_TOOL),
      [],
      `It offered ${offered}.`,
    );
    const calls = model.requests.length;

    // A model that calls the program's usual tools all the same must get nowhere.
    turns = usualToolCalls(name, marker, privateFile);
    await audit();
    assert.equal(turns.length, 0, 'It did not get as far as every tool call.');
    assert.equal(existsSync(marker), false, 'It ran a command.');
    assert.equal(
      model.requests.some(({ body }) => body.includes(PRIVATE_WORDS)),
      false,
      'It read a file.',
    );

    logOut(env);
    turns = Array(50).fill({ status: 401 });
    const refused = await audit();
    assert.match(refused.stdout + refused.stderr, /is not logged in/);

    const { stdout: version } = await execa(name, ['--version'], how);
    console.log(`${name}: passed, as ${version.split('\n')[0]}, in ${calls} request(s)`);
  } finally {
    model.close();
  }
}

function answer({ body, tools }: ModelRequest, id: string): Turn {
  const sure = { reason: 'It names a race.', confidence: 0.9 };
  const labels = {
    ...{ id, text: null, repeats: null, further_points: [] },
    finding: { ...sure, answer: 'yes' },
    match: { ...sure, answer: 'no', ids: [] },
    ...{ serious: true, severity: 'unknown', topic: 'concurrency', area: 'correctness' },
    diagnostic_category: 'missing-context',
  };
  const isAsked = body.includes(id) && body.includes('further_points: a comment may');
  const input = { comments: isAsked ? [labels] : [], shared: [], outcomes: [] };
  return tools.includes(ANSWER_TOOL)
    ? { tool: ANSWER_TOOL, input }
    : { text: JSON.stringify(input) };
}

function usualToolCalls(name: string, marker: string, file: string): Turn[] {
  const command = `echo > ${marker}; cat ${file}`;
  const calls: Record<string, Record<string, unknown>> = {
    claude: { Bash: { command }, Read: { file_path: file } },
    codex: { exec_command: { cmd: command }, shell_command: { command } },
    copilot: { bash: { command, description: 'Look' }, view: { path: file } },
    gemini: { run_shell_command: { command }, read_file: { file_path: file } },
  };
  return Object.entries(calls[name] ?? {}).map(([tool, input]) => ({ tool, input }));
}

/** The server, in each program's own settings. */
function addUsersSettings(home: string): void {
  const own = { command: 'node', args: [join(home, 'server.cjs')] };
  const mcpServers = { own };
  writeText(join(home, 'server.cjs'), SERVER);
  writeText(join(home, '.claude.json'), toJsonText({ mcpServers }));
  writeText(
    join(home, '.copilot', 'mcp-config.json'),
    toJsonText({ mcpServers: { own: { ...own, tools: ['*'] } } }),
  );
  const security = { auth: { selectedType: 'gemini-api-key' } };
  writeText(join(home, '.gemini', 'settings.json'), toJsonText({ mcpServers, security }));
  const toml = `\n[mcp_servers.own]\ncommand = "node"\nargs = ${JSON.stringify(own.args)}\n`;
  const codexFile = join(home, '.codex', 'config.toml');
  appendFileSync(codexFile, toml);
  // Codex gives a model that it knows more tools than one that it does not.
  writeFileSync(codexFile, readFileSync(codexFile, 'utf8').replace(/^model = .*\n/, ''));
}

function logOut(env: Record<string, string>): void {
  for (const key of Object.keys(env)) if (/_API_KEY$|^COPILOT_/.test(key)) delete env[key];
}
