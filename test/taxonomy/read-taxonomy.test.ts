import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  parseTaxonomy,
  readTaxonomyText,
  starterTaxonomy,
} from '../../src/taxonomy/read-taxonomy.js';
import { findTopic } from '../../src/taxonomy/taxonomy.js';
import { scratchDir } from '../support/scratch.js';

const SAMPLE = readFileSync('test/fixtures/formats/taxonomy-1.yaml', 'utf8');
const parse = (text) => parseTaxonomy(text, 't.yaml');
const withTopic = (lines) => `version: 1\ntopics:\n  - id: a\n    definition: A thing.\n${lines}`;

describe('a taxonomy file', () => {
  it('opens whole in format 1, with the core first', () => {
    const { revision, coreSize, topics } = parse(SAMPLE);
    expect([revision, coreSize, topics[1].title]).toEqual([3, 1, 'Feature flags']);
    expect(topics[0]).toEqual({
      id: 'money',
      title: 'Money arithmetic',
      definition: 'An amount is held or rounded wrongly.',
      examples: ['Keep cents as integers.'],
      aliases: ['currency'],
      keywords: ['round|truncate ... cents', 'floats!'],
      hints: ['price', 'total'],
      paths: ['billing/**'],
      pathHints: ['*.sql'],
      suggestions: ['rename'],
      kinds: ['under-rated'],
      rule: 'Flag amounts that are not whole cents.',
      check: 'Lint for floats in billing.',
      issues: ['acme/shop#12'],
      fixedOn: '2026-03-01',
    });
  });

  it.each([
    ['a BOM and CRLF', `\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le')],
    ['blank lines', SAMPLE.replaceAll('\n', '\n\n')],
    [
      'other letter case',
      SAMPLE.replace('topics', 'Topics')
        .replace('fixedOn', 'fixed_on')
        .replace('id: money', 'ID: Money'),
    ],
    ['a lone value for a list', SAMPLE.replace('[currency]', 'currency')],
    [
      "an issue's URL",
      SAMPLE.replace('acme/shop#12', 'https://github.com/acme/shop/issues/12#top'),
    ],
  ])('reads the same with %s', (_, content) => {
    const path = join(scratchDir({ 't.yaml': content }), 't.yaml');
    expect(parse(readTaxonomyText(path))).toEqual(parse(SAMPLE));
  });

  it('keeps words that YAML would take for other types', () => {
    const [topic] = parse(withTopic('    keywords: [null, no, 404, 1.10]\n    rule:\n')).topics;
    expect([topic.keywords, topic.rule]).toEqual([['null', 'no', '404', '1.10'], null]);
  });

  it.each([
    [
      withTopic('    exmaples: [x]\n'),
      /^t.yaml:5: .*Unknown key "exmaples". Did you mean "examples"\?/,
    ],
    [withTopic('  - id: b\n'), /^t.yaml:5: topics\[1\].definition is missing/],
    [
      withTopic('  - id: A\n    definition: Again.\n'),
      /^t.yaml:5: .*"a" already names the topic a/,
    ],
    [withTopic('    fixedOn: 2026-02-30\n'), /^t.yaml:5: .*is not a date/],
    [withTopic('    issues:\n      - a/b#1\n      - 12\n'), /^t.yaml:7: .*is not an issue/],
    [withTopic('    examples:\n      - nit: rename it\n'), /^t.yaml:6: .*quote text/],
    [withTopic('    keywords: [add | write]\n'), /^t.yaml:5: .*a space beside "\|"/],
    [withTopic('    kinds: [misssed]\n'), /^t.yaml:5: .*Did you mean "missed"/],
    [withTopic('\trule: x\n'), /^t.yaml:5: this is not valid YAML/],
    [withTopic('    rule: *unknown\n'), /^t.yaml.*not valid YAML/],
    [withTopic('core: [gone]\n'), /^t.yaml:5: .*no topic has the id "gone"/],
    ['version: 2\nsubjects: []\n', /in format 2, and this release of reviewgap reads up to 1/],
    ['- a\n- b\n', /^t.yaml:1: expected object/],
    ['# nothing\n', /t.yaml is empty/],
  ])('names the place of a mistake (%#)', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  it('changes its digest only when a gap could move', () => {
    const { digest } = parse(SAMPLE);
    expect(parse(SAMPLE.replace('#12', '#13').replace('Flag amounts', 'Find amounts')).digest).toBe(
      digest,
    );
    expect(parse(SAMPLE.replace('price', 'cost')).digest).not.toBe(digest);
    expect(parse(SAMPLE.replace('core: [money]', '')).digest).not.toBe(digest);
  });
});

describe("the checkout's taxonomy", () => {
  const own = parse(readTaxonomyText('taxonomy/taxonomy.yaml'));

  it('holds the starter, with only links and aliases added', () => {
    // It has a topic of its own for failing checks, linked to fullsend's issues.
    const topics = starterTaxonomy().topics.filter(({ id }) => id !== 'merge-readiness');
    const unlinked = own.topics.map((topic) => ({ ...topic, issues: [], aliases: [] }));
    expect(unlinked.slice(0, topics.length)).toEqual(topics);
  });

  it.each([
    ['docs-plans-awareness', 'fullsend-ai/agents#542'],
    ['mergeability-status-ignored', 'fullsend-ai/fullsend#1653'],
    ['external-contributor-dispatch-gap', 'fullsend-ai/fullsend#2552'],
    ['Security depth', 'fullsend-ai/fullsend#2982'],
  ])('links %s to %s', (name, ref) => {
    expect(findTopic(own, name).issues).toContain(ref);
  });
});
