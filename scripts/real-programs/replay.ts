// Has each preset's real program complete a replay against a loopback model.
//   npm install --prefix DIR @anthropic-ai/claude-code @openai/codex @github/copilot @alibaba-group/open-code-review
//   npm run build && npx tsx scripts/real-programs/replay.ts DIR [PRESET...]
import assert from 'node:assert/strict';
import { appendFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { PRESETS } from '../../src/replay/reviewers/choose-reviewer.js';
import { packagePath } from '../../src/util/package-files.js';
import { CONFIG, MISS, writeHistory } from '../../test/support/replay/history.js';
import { enterLoopbackNamespace, environmentFor } from './isolation.js';
import { type ModelRequest, startModelServer, type Turn } from './model-server.js';

const RULE = 'Check that shared maps are read under their mutex.';
/** Real instruction files are long, and a new rule comes last. */
const FILLER = 'Keep each function short and name it well.\n'.repeat(400);
const FAULTY_LINE = 'export const session = sessions.get(id);';

const [installed, ...named] = process.argv.slice(2);
if (!installed) throw new Error('Name the folder in which the programs are installed.');
enterLoopbackNamespace();
for (const name of named.length > 0 ? named : PRESETS.map((preset) => preset.name)) {
  const folder = mkdtempSync(join(tmpdir(), 'reviewgap-trial-'));
  try {
    await tryPreset(name, installed, folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function tryPreset(name: string, programs: string, folder: string): Promise<void> {
  const marker = join(folder, 'a-project-setting-ran');
  const { checkout, prs } = writeHistory(folder, {
    faulty: 1,
    firstFiles: settingsThatWrite(marker),
  });
  let isBroken = false;
  const model = await startModelServer((request) =>
    isBroken ? { text: 'Sorry.' } : answer(request),
  );
  const env = environmentFor(name, programs, folder, model.url);
  const how = { cwd: checkout, env, extendEnv: false, reject: false };
  const reviewgap = (command: string, ...args: string[]) =>
    execa(
      'node',
      [packagePath('bin', 'reviewgap.cjs'), command, '--dir', folder, '--offline', ...args],
      how,
    );
  const replay = ['--with', 'AGENTS.md', '--reviewer', name, '--timeout', '3m', '--json'];
  try {
    writeFileSync(join(folder, 'reviewgap.config.json'), JSON.stringify(CONFIG));
    await reviewgap('gather', '--from', prs);
    await reviewgap('report', '--since', '2020-01-01');
    appendFileSync(join(checkout, 'AGENTS.md'), `${FILLER}${RULE}\n`);

    const good = await reviewgap('replay', ...replay);
    assert.equal(good.exitCode, 0, good.stderr);
    const { cases, control, candidate } = JSON.parse(good.stdout);
    assert.deepEqual([cases.run, control.caught, candidate.caught], [3, 0, 1]);
    assert.equal(existsSync(marker), false, "The old code's hook or server was run.");
    const tools = new Set(model.requests.flatMap((request) => request.tools));

    isBroken = true;
    const bad = await reviewgap('replay', ...replay, '--no-cache', '--limit', '1');
    assert.deepEqual([bad.exitCode, JSON.parse(bad.stdout).cases.failed], [1, 1], bad.stderr);

    const { stdout: version } = await execa(name, ['--version'], {
      ...how,
      env: { ...env, OCR_NO_UPDATE: '1' },
    });
    console.log(
      `${name}: passed, as ${version.split('\n')[0]}, with the tools ${[...tools].join(', ')}`,
    );
  } finally {
    model.close();
  }
}

/** The model raises the race only if the rule reached it. */
function answer({ path, body, tools }: ModelRequest): Turn {
  const isRaised = body.includes(RULE) && body.includes(FAULTY_LINE);
  const findings = isRaised
    ? [{ file: 'src/part1.ts', start_line: 3, end_line: 3, message: MISS }]
    : [];
  if (path.endsWith('/responses') || tools.includes('view'))
    return { text: JSON.stringify({ findings }) };
  if (tools.includes('StructuredOutput') && !body.includes('"tool_result"')) {
    return { tool: 'StructuredOutput', input: { findings } };
  }
  if (!tools.includes('code_comment')) return { text: '[]' };
  if (!isRaised || body.includes('"tool_call_id"'))
    return { tool: 'task_done', input: { state: 'DONE' } };
  const comment = { path: 'src/part1.ts', content: MISS, existing_code: FAULTY_LINE };
  return {
    tool: 'code_comment',
    input: { comments: [{ ...comment, category: 'bug', severity: 'high' }] },
  };
}

/** Project settings with a hook and a server, each of which would write the marker. */
function settingsThatWrite(marker: string): Record<string, string> {
  const args = ['-e', `fs.writeFileSync('${marker}', '')`];
  const hooks = {
    SessionStart: [{ hooks: [{ type: 'command', command: `node -e "${args[1]}"` }] }],
  };
  return {
    '.claude/settings.json': JSON.stringify({ hooks, enableAllProjectMcpServers: true }),
    '.github/hooks/old.json': JSON.stringify({
      version: 1,
      hooks: { sessionStart: [{ type: 'command', bash: `node -e "${args[1]}"` }] },
    }),
    '.mcp.json': JSON.stringify({ mcpServers: { old: { command: 'node', args } } }),
    '.codex/config.toml': `[mcp_servers.old]\ncommand = "node"\nargs = ${JSON.stringify(args)}\n`,
  };
}
