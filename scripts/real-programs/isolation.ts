import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import which from 'which';

const INSIDE = 'REVIEWGAP_TRIAL_NAMESPACE';

/**
 * Starts this script again in a network namespace that has only loopback, and then exits. In that
 * second process it returns. It needs Linux, `unshare` and `ip`.
 */
export function enterLoopbackNamespace(): void {
  if (!process.env[INSIDE]) {
    const script = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
    const user = process.getuid?.() === 0 ? [] : ['--map-root-user'];
    const env = { PATH: process.env.PATH, [INSIDE]: '1' };
    const { status } = spawnSync('unshare', ['--net', ...user, ...script], {
      env,
      stdio: 'inherit',
    });
    process.exit(status ?? 1);
  }
  const routes = execFileSync('ip', ['route'], { encoding: 'utf8' });
  if (routes.trim() !== '') throw new Error('This network namespace has a way out.');
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
}

/**
 * The whole environment for one program: an empty home, a made-up key for the model at `modelUrl`,
 * and a PATH with only node, git and the copy in `installed/node_modules`.
 */
export function environmentFor(name: string, installed: string, folder: string, modelUrl: string) {
  const [bin, home] = [join(folder, 'bin'), join(folder, 'home')];
  for (const each of [bin, join(home, '.codex')]) mkdirSync(each, { recursive: true });
  symlinkSync(resolve(installed, 'node_modules', '.bin', name), join(bin, name));
  symlinkSync(process.execPath, join(bin, 'node'));
  symlinkSync(which.sync('git'), join(bin, 'git'));
  if (name === 'codex') writeFileSync(join(home, '.codex', 'config.toml'), codexConfig(modelUrl));
  const settings: Record<string, Record<string, string>> = {
    claude: {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    copilot: {
      COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
      COPILOT_MODEL: 'mock',
      COPILOT_OFFLINE: 'true',
    },
    gemini: { GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_API_KEY: 'made-up' },
    ocr: {
      OCR_LLM_URL: `${modelUrl}/v1/chat/completions`,
      OCR_LLM_TOKEN: 'made-up',
      OCR_LLM_MODEL: 'mock',
      OCR_USE_ANTHROPIC: 'false',
    },
  };
  return { HOME: home, PATH: bin, ...settings[name] };
}

function codexConfig(modelUrl: string): string {
  return `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false

[analytics]
enabled = false

[features]
plugins = false

[model_providers.mock]
name = "mock"
base_url = "${modelUrl}/v1"
wire_api = "responses"
`;
}
