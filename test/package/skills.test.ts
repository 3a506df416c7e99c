import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { judgeCommand } from '../../src/guard/rules.js';
import { packagePath, packageVersion } from '../../src/util/package-files.js';
import { snippetsIn, usageProblems } from '../support/documented-commands.js';

const read = (...path) => readFileSync(packagePath(...path), 'utf8');
const skills = readdirSync(packagePath('skills'));

const frontMatter = z.strictObject({
  name: z
    .string()
    .max(64)
    .regex(/^[a-z\d]+(-[a-z\d]+)*$/),
  description: z.string().min(1).max(1024),
  license: z.string().optional(),
  compatibility: z.string().max(500).optional(),
  metadata: z.record(z.string(), z.string()).optional(),
  'allowed-tools': z.string().optional(),
});

it('ships seven skills', () => expect(skills).toHaveLength(7));

it('notices a command that does not parse', () => {
  const page =
    'Run `reviewgap gather --snice 2d` or `reviewgap audit`.\n```sh\nreviewgap audit\n```';
  expect(snippetsIn(page).flatMap(usageProblems)).toEqual([
    expect.stringContaining('missing required argument'),
    expect.stringContaining("unknown option '--snice'"),
  ]);
});

describe.each(skills)('%s', (name) => {
  const text = read('skills', name, 'SKILL.md');
  const files = readdirSync(packagePath('skills', name), { recursive: true }).filter(
    (file) => file !== 'references',
  );
  const snippets = files.flatMap((file) => snippetsIn(read('skills', name, file)));

  it('is in the Agent Skills format, with no scripts', () => {
    expect(frontMatter.parse(parse(/^---\n(.*?)\n---\n/s.exec(text)[1])).name).toBe(name);
    expect(text.split('\n').length).toBeLessThan(500);
    expect(files.filter((file) => !/^(SKILL|references.[\w-]+)\.md$/.test(file))).toEqual([]);
    expect(text).toMatch(/untrusted/);
  });

  it('gives only commands that parse and pass the guard', () => {
    expect(snippets.length).toBeGreaterThan(0);
    expect(snippets.flatMap(usageProblems)).toEqual([]);
    const surroundings = { env: {}, remote: () => undefined };
    expect(snippets.filter(({ text }) => judgeCommand(text, surroundings))).toEqual([]);
  });
});

it('is a plugin whose guard is a separate install', () => {
  const { plugins } = JSON.parse(read('.claude-plugin/marketplace.json'));
  for (const entry of plugins) {
    // The skills have no manifest of their own: their entry serves as one.
    const manifest =
      entry.strict === false ? entry : JSON.parse(read(entry.source, '.claude-plugin/plugin.json'));
    expect(manifest).toMatchObject({ name: entry.name, version: packageVersion() });
    // Claude Code runs `npm ci` in a plugin's folder if it has a lockfile.
    expect(existsSync(packagePath(entry.source, 'package-lock.json'))).toBe(false);
  }
  const hooked = plugins.filter(({ source }) =>
    existsSync(packagePath(source, 'hooks/hooks.json')),
  );
  expect(hooked.map(({ name }) => name)).toEqual(['reviewgap-guard']);
  const { hooks } = JSON.parse(read(hooked[0].source, 'hooks/hooks.json'));
  expect(hooks.PreToolUse).toMatchObject([
    { matcher: 'Bash|Monitor|PowerShell', hooks: [{ command: 'reviewgap guard' }] },
  ]);
});
