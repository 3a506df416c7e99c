import { createHash } from 'node:crypto';
import type { Figures } from '../../mine/figures/figures.js';
import { printable } from '../../util/text.js';
import { writeDocument } from '../content/write-document.js';
import { joined, plainText, quote, type Rich, withoutRowLinks } from '../rich-text.js';
import { compileTemplate, readTemplate } from '../templates.js';
import { layOutTable, layOutTimeline } from './charts.js';
import { htmlRich } from './inline.js';
import { layOutLists } from './lists.js';
import { fitPage } from './page-size.js';
import { htmlComment, htmlCutNote, htmlHunk } from './passage.js';

/** What a server adds to the page, by addresses on that server. */
export interface PageExtras {
  script: string;
  style: string;
}

const STYLES = ['base', 'summary', 'sections', 'rows'];
const ROOM = { rows: 100, examples: 3 };

/** One file that loads nothing, unless a server gives it `extras`. */
export function renderHtml(figures: Figures, extras?: PageExtras): string {
  const helpers = {
    // The figures of the first release lack most rows, so their counts lead nowhere.
    rich: (line: Rich | string) => htmlRich(figures.rows ? line : withoutRowLinks(joined([line]))),
    text: printable,
    quoted: (text: string) => htmlRich([quote(text)]),
    comment: htmlComment,
    diff: htmlHunk,
    cutNote: htmlCutNote,
    layOutTable,
    layOutTimeline,
  };
  const document = writeDocument(figures, ROOM);
  const style = STYLES.map((name) => readTemplate(`styles/${name}.css`)).join('\n');
  const scripts = ['folds', 'lists', ...(extras ? ['replace'] : [])].map((name) =>
    readTemplate(`scripts/${name}.js`),
  );
  const renderPage = compileTemplate('report.html.hbs', helpers);
  const renderLists = compileTemplate('report-rows.html.hbs', helpers);
  return fitPage(figures, (fitted) => {
    const lists = layOutLists(fitted);
    return renderPage({
      ...document,
      explainsWarnings: document.sections.some(({ id }) => id === 'warnings'),
      // The terms come right under the menu.
      menu: document.sections.filter(({ id }) => id !== 'terms'),
      subject: plainText(document.scope),
      evidence: lists && renderLists(lists),
      ...{ style, scripts, extras, policy: policyOf(style, scripts, extras !== undefined) },
    });
  });
}

/** Should escaping ever fail, the page still runs and loads nothing but its own. */
function policyOf(style: string, scripts: string[], isServed: boolean): string {
  const server = isServed ? ["'self'"] : [];
  return [
    ["default-src 'none'"],
    ["base-uri 'none'"],
    ["form-action 'none'"],
    ['style-src', hashOf(style), ...server],
    ['script-src', ...scripts.map(hashOf), ...server],
    ...(isServed ? [['connect-src', ...server]] : []),
  ]
    .map((directive) => directive.join(' '))
    .join('; ');
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
