import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// The developer's own tokens, hosts, proxies and caches must not reach a test.
const PERSONAL = /^(GH|GITHUB|REVIEWGAP|ANTHROPIC|OPENAI|HF)_|^(https?|no)_proxy$/i;
for (const name of Object.keys(process.env)) if (PERSONAL.test(name)) delete process.env[name];

const home = mkdtempSync(join(tmpdir(), 'reviewgap-home-'));
process.env.XDG_CACHE_HOME = join(home, 'cache');
process.env.GH_CONFIG_DIR = join(home, 'gh');
afterAll(() => rmSync(home, { recursive: true, force: true }));
