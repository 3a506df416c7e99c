import { figuresOf, taxonomyOf, topic } from '../mine/invented.js';
import { busyAudits } from './busy-month.js';

/** Texts that would be markup, a mention or a formula if they were not escaped. */
export const HOSTILE_TEXTS = [
  '<img src=x onerror="document.title=1"></td></script><h1>',
  '@everyone fixes #12, a/b#3, GH-4 :boom: www.evil.test',
  '[a](javascript:1) ![b](https://evil.test/c) | d |',
  '$x^2$ **b** _i_ ~~s~~ `<b>` ``` \\ &amp; {{title}}',
  '"><svg onload=1>\n\n# h\n- [ ] =cmd|x \u001b[2J\u202e',
];

/** A report with `text` in every comment, title, path, name, reason and topic. */
export function hostileFigures(text) {
  const renamed = (value) =>
    JSON.parse(JSON.stringify(value).replaceAll('"beta"', () => JSON.stringify(text)));
  const audits = renamed(busyAudits(() => text)).map((audit, index) => ({
    ...audit,
    gaps: audit.gaps.map((gap) => ({
      ...gap,
      serious: true,
      ...{ id: `${gap.id}${text}`, reason: text, judge: text, hunk: `+${text}` },
      comment: `${text}\n\n~~~\n${text}\n~~~`,
    })),
    non_findings: [{ id: text, url: text, text, reason: text, before_correction: 'missed' }],
    url: index % 2 === 0 ? 'javascript:alert(1)' : `https://github.com/a/b/pull/1?${text}`,
    files: [`${text.replaceAll('/', '')}/a.ts`],
    judge: { name: text, model: text, version: `${index % 2}` },
  }));
  const words = { title: text, definition: text, rule: text, check: text };
  const taxonomy = taxonomyOf(
    topic('tests', { ...words, fixedOn: '2026-03-10', issues: ['a/b#9'] }),
    topic('locks', words),
  );
  return figuresOf(audits, {
    taxonomy,
    earlier: busyAudits(),
    changes: [{ date: '2026-03-10', note: text }],
    instructions: {
      shallow: false,
      edits: [
        {
          date: '2026-03-10',
          commit: 'c'.repeat(40),
          subject: text,
          files: [text],
          bots: [],
          topics: [text],
        },
      ],
    },
    tracking: { label: text, searched: ['a/b'], issues: [] },
    failedAudits: [{ pr: 'a/b#5', reason: text }],
    notices: [{ type: 'unknown-bot', subject: text, url: `data:text/html,${text}` }],
  });
}
