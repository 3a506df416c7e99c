import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { packagePath } from '../../src/util/package-files.js';
import { configSchema } from '../../src/workspace/config.js';
import { allCommands, snippetsIn, usageProblems } from '../support/documented-commands.js';

const read = (path) => readFileSync(packagePath(path), 'utf8');
const manual = readdirSync(packagePath('docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const tokensOf = (page) =>
  new MarkdownIt().parse(read(page), {}).flatMap((token) => token.children ?? token);
const flagsIn = (text) => [...text.matchAll(/`(--[a-z-]+)/g)].map(([, flag]) => flag);
const flagsOf = (command) => command.options.map(({ long }) => long);
const unmentioned = (names, page) => names.filter((name) => !read(page).includes(`\`${name}\``));

const commands = allCommands().filter(({ commands: under }) => under.length === 0);
// Those of git, gh and github-backup, which the manual also names.
const OTHERS_FLAGS = /^--(help|force-with-lease|mirror|admin|silent|input|git-dir|pulls)$/;

function anchorsOf(page) {
  const headings = [...read(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) => title.toLowerCase());
  return headings.map((title) => title.replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

describe.each(['README.md', ...manual])('%s', (page) => {
  it('shows only commands that parse and flags that exist', () => {
    expect(snippetsIn(read(page)).flatMap(usageProblems)).toEqual([]);
    const known = commands.flatMap(flagsOf);
    expect(
      flagsIn(read(page)).filter((flag) => !known.includes(flag) && !OTHERS_FLAGS.test(flag)),
    ).toEqual([]);
  });

  it('links only to what is there', () => {
    const links = tokensOf(page).flatMap(
      (token) => token.attrGet('href') ?? token.attrGet('src') ?? [],
    );
    const broken = links.filter((link) => {
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      if (link.startsWith('https:')) return false;
      return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });
});

it.each(commands.map((command) => [nameOf(command), command]))(
  'lists the flags of %s',
  (name, command) => {
    const page = read('docs/commands.md');
    const shared = flagsIn(page.split('## Shared options')[1].split('\n## ')[0]);
    const row = page.split('\n').find((line) => line.startsWith(`| \`${name}\` |`));
    expect(flagsIn(row).sort()).toEqual(
      flagsOf(command)
        .filter((flag) => !shared.includes(flag))
        .sort(),
    );
  },
);

it('covers every key of the configuration, input of the Action and page of the manual', () => {
  const keys = Object.keys(z.toJSONSchema(configSchema, { io: 'input' }).properties);
  expect(unmentioned(keys, 'docs/configuration.md')).toEqual([]);
  expect(unmentioned(Object.keys(parse(read('action.yml')).inputs), 'docs/automation.md')).toEqual(
    [],
  );
  expect(manual.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

function nameOf(command) {
  return command.parent.parent ? `${command.parent.name()} ${command.name()}` : command.name();
}
