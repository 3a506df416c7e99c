import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { describeNotice } from '../../src/classify/notices.js';
import { markdownCode, markdownQuote, markdownText } from '../../src/report/markdown/escape.js';
import { renderHtml, renderMarkdown } from '../../src/report/render.js';
import { audit, figuresOf, gap, ran, taxonomyOf, times, topic } from '../mine/invented.js';
import { busyFigures } from './busy-month.js';
import { HOSTILE_TEXTS, hostileFigures } from './hostile.js';

const markdownIt = new MarkdownIt({ html: true });
const parse = (markdown) => parseDocument(markdownIt.render(markdown));
const elementsOf = (markdown) => DomUtils.findAll(() => true, parse(markdown).children);
const shown = (markdown) => DomUtils.textContent(parse(markdown)).replaceAll('\u2060', '');

/** Where GitHub looks for mentions, references, addresses and emoji: outside code and links. */
function looseText(markdown) {
  const document = parse(markdown);
  const skipped = DomUtils.findAll(
    ({ name }) => name === 'code' || name === 'a',
    document.children,
  );
  for (const element of skipped) DomUtils.removeElement(element);
  return DomUtils.textContent(document);
}

describe.each(HOSTILE_TEXTS)('%j', (text) => {
  const markdown = renderMarkdown(hostileFigures(`${text} and enough words to be quoted`));

  it('makes no element that plain words would not', () => {
    const shape = (report) =>
      elementsOf(report)
        .map(({ name }) => name)
        .filter((name) => name !== 'code');
    expect(shape(markdown)).toEqual(
      shape(renderMarkdown(hostileFigures('A plain text to be quoted'))),
    );
  });

  it('makes no mention, reference, formula, emoji or foreign link', () => {
    expect(looseText(markdown)).not.toMatch(/@\w|#\d|GH-\d|:\w+:|www\.|:\/\/|(?<!\u2060)\$/);
    const links = elementsOf(markdown).filter(({ name }) => name === 'a');
    expect(new Set(links.map(({ attribs }) => new URL(attribs.href).origin))).toEqual(
      new Set(['https://github.com']),
    );
  });

  it('can still be read', () => {
    expect(shown(markdown)).toContain(text.split('\n')[0]);
  });
});

it('shows any text as it was written, in a table too', () => {
  const unit = fc.constantFrom(...'\\`*_{}[]()<>#+-=.!|~$&@:/ a1', 'www', '&lt;', '1.', '---');
  const texts = fc.string({ unit, minLength: 1 }).map((text) => text.replace(/ +/g, ' ').trim());
  fc.assert(
    fc.property(texts, (text) => {
      for (const write of [markdownText, markdownCode]) {
        expect(shown(write(text)).trim()).toBe(text);
        expect(shown(`| ${write(text)} |\n|---|`).trim()).toBe(text);
      }
      const names = elementsOf(markdownQuote(text)).map(({ name }) => name);
      expect(names.filter((name) => name !== 'p' && name !== 'code')).toEqual([]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('puts warnings, the lead, six questions and the quotes before the evidence', () => {
  const [firstScreen] = renderMarkdown(busyFigures({ demo: true })).split('\n## ');
  expect(firstScreen).toMatch(/WARNING.*demo.*may lack.*1\.41 gaps per PR.*The worst gaps/s);
  expect(firstScreen.match(/^[|-] .*\? (\| )?\*\*/gm)).toHaveLength(6);
});

it('gives the whole line of configuration for an unknown bot', () => {
  const notice = {
    type: 'unknown-bot',
    subject: `${'a-long-name-'.repeat(5)}[bot]`,
    url: 'https://a.test/1',
  };
  expect(shown(renderMarkdown(busyFigures({ notices: [notice] })))).toContain(
    describeNotice(notice),
  );
});

it('links every quoted comment', () => {
  const quotes = renderMarkdown(busyFigures()).match(/^- “.*/gm);
  expect(quotes.length).toBeGreaterThan(10);
  for (const line of quotes) expect(line).toMatch(/\]\(https:\/\/github\.com\/\S+#\w+-?\d+\)/);
});

it('gives the same bytes whether or not audits were reused', () => {
  const figures = busyFigures();
  const again = { ...figures, funnel: { ...figures.funnel, reused: 28 } };
  expect(renderMarkdown(again)).toBe(renderMarkdown(figures));
  expect(renderHtml(again)).toBe(renderHtml(figures));
});

it.each([
  ['long', 'word '],
  ['costly to escape', '&'],
])(
  'fits an issue with hundreds of topics, bots and repositories whose texts are %s',
  (_name, unit) => {
    const text = unit.repeat(5000);
    const taxonomy = taxonomyOf(
      ...times(120, (index) => topic(`t${index}`, { title: text, definition: text, rule: text })),
    );
    const audits = times(600, (index) =>
      audit({
        repo: `acme/repo-${index % 150}`,
        title: text,
        by_agent: { [`bot-${index % 40}`]: ran(), [`other-${index % 7}`]: ran() },
        gaps: [
          gap({
            text,
            topic: `t${index % 120}`,
            path: `${text}/a.ts`,
            url: `https://a.test/${'x'.repeat(450)}`,
          }),
        ],
      }),
    );
    const notices = times(500, (index) => ({
      type: 'unknown-bot',
      subject: `${index}${text}`,
      url: '',
    }));
    const markdown = renderMarkdown(figuresOf(audits, { taxonomy, notices, earlier: audits }));
    expect(markdown.length).toBeLessThanOrEqual(65_536);
    expect(markdown).toMatch(/This lists \d+ of 120 topics|does not fit in an issue/);
    expect(markdown).toContain('How far to trust this');
  },
);
