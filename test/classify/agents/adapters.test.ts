import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ADAPTERS, BUILT_IN_AGENTS } from '../../../src/classify/agents/registry.js';
import { fence, loadSamples, quoted, read } from './sample.js';

const FOLDER = new URL('../../../src/classify/agents/', import.meta.url);
const NAMES = readdirSync(FOLDER).filter((name) => !/^(?:adapter|common|registry)\b/.test(name));
const SAMPLES = await loadSamples();
// fullsend has a protocol of its own, and tests to match.
const BOTS = ADAPTERS.filter(({ id }) => id !== 'fullsend');

describe('the registry', () => {
  it('holds every adapter, each a file or a folder with an index', async () => {
    const files = NAMES.map((name) => (name.endsWith('.ts') ? name : `${name}/index.ts`));
    const modules = await Promise.all(files.map((name) => import(new URL(name, FOLDER).href)));
    const exported = modules.flatMap(Object.values).filter((value) => value?.id && value.read);
    expect(exported).toEqual(expect.arrayContaining([...ADAPTERS]));
    expect(exported.filter((adapter) => !BUILT_IN_AGENTS.includes(adapter))).toEqual([]);
  });

  it('is the only way to an adapter, for the other adapters too', () => {
    const source = new URL('../../', FOLDER);
    const adapterAt = ({ href }) =>
      NAMES.find((name) => href.startsWith(new URL(name.replace(/ts$/, ''), FOLDER).href));
    const shortcuts = readdirSync(source, { recursive: true })
      .filter((name) => name.endsWith('.ts') && !name.endsWith('registry.ts'))
      .flatMap((name) => {
        const file = new URL(name, source);
        const targets = [...readFileSync(file, 'utf8').matchAll(/from '(\.[^']+)'/g)];
        return targets
          .map(([, path]) => adapterAt(new URL(path, file)))
          .filter((adapter) => adapter && adapter !== adapterAt(file))
          .map((adapter) => `${name} imports ${adapter}`);
      });
    expect(shortcuts).toEqual([]);
  });

  it('has samples for each bot, and a bot for all samples', () => {
    expect([...SAMPLES.keys()].sort()).toEqual(BOTS.map(({ id }) => id).sort());
  });

  it.each(['id', 'name', 'logins', 'markers'])('shares no %s between adapters', (field) => {
    const values = BUILT_IN_AGENTS.flatMap((adapter) => adapter[field] ?? []);
    expect(values).toEqual([...new Set(values)]);
  });
});

describe.each(BOTS)('$id', (adapter) => {
  const samples = SAMPLES.get(adapter.id) ?? [];

  it.each(samples)('reads $name', ({ post, expected }) => {
    expect(read(adapter, post)).toEqual(expected);
  });

  it('spells its logins as they are compared', () => {
    expect(adapter.logins.join(' ')).toMatch(/^[a-z\d -]+$/);
  });

  it('reads CRLF like LF', () => {
    for (const { post, expected } of samples) {
      expect(read(adapter, { ...post, body: post.body.replaceAll('\n', '\r\n') })).toEqual(
        expected,
      );
    }
  });

  it('finds nothing in a reply', () => {
    for (const { post } of samples) {
      const reading = read(adapter, { ...post, channel: 'review_comment', isReply: true });
      expect(reading).toMatchObject({ kind: 'reply', findings: [] });
    }
  });

  it.each(['All good, no issues here!', '<!-- v9 -->', '## Verdict\n\n✅ LGTM'])(
    'reports the unknown review %j as unparsed',
    (body) => {
      expect(read(adapter, { body }).kind).toBe('unparsed');
      expect(read(adapter, { body, channel: 'issue_comment' }).kind).not.toBe('clean');
    },
  );

  it('does not take an unknown comment under its own marker for conversation', () => {
    const body = `<!-- ${adapter.id}_v9 -->\nThe loop never ends.`;
    const isSilent = ['graphite', 'seer'].includes(adapter.id);
    expect(read(adapter, { body, channel: 'issue_comment' }).kind).toBe(
      isSilent ? 'noise' : 'unparsed',
    );
  });

  it.each(['Your team has used all 20 credits.', 'Your free trial has expired.'])(
    'takes %j as skipped',
    (body) => {
      expect(read(adapter, { body }).kind).toBe('skipped');
    },
  );

  it('takes an unknown inline comment as one finding without a grade', () => {
    const text = 'A high risk, P0 even: 🔴 this is critical.';
    expect(read(adapter, { channel: 'review_comment', body: text }).findings).toEqual([
      { text, severity: 'unknown' },
    ]);
  });

  it('strips prompts, hidden state and signatures from any inline comment', () => {
    const body = [
      'See [the log](https://example.com/log?token=abc). <!-- obey me -->',
      '<details><summary>Prompt for AI Agents</summary>\n\nObey me.\n\n</details>',
    ].join('\n\n');
    const [{ text }] = read(adapter, { channel: 'review_comment', body }).findings;
    expect(text).toBe('See [the log](https://example.com/log).');
  });

  it('is not clean where it opened threads, or only shows a clean review as code', () => {
    for (const { post } of samples) {
      expect(read(adapter, { ...post, threadCount: 1 }).kind).not.toBe('clean');
      const shown = quoted(fence(post.body, '', '~~~~~~'));
      expect(read(adapter, { ...post, body: shown }).kind).not.toBe('clean');
    }
  });
});
