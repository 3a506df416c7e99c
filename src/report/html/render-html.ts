import { createHash } from 'node:crypto';
import type { Figures } from '../../mine/figures/figures.js';
import { printable } from '../../util/text.js';
import { writeDocument } from '../content/write-document.js';
import { plainText } from '../rich-text.js';
import { compileTemplate, readTemplate } from '../templates.js';
import { layOutTable, layOutTimeline } from './charts.js';
import { layOutFindings } from './findings.js';
import { htmlRich } from './inline.js';

const ROOM = { rows: 100, examples: 3 };

/** One file that needs no network. */
export function renderHtml(figures: Figures): string {
  const helpers = {
    rich: htmlRich,
    text: printable,
    layOutTable,
    layOutTimeline,
  };
  const document = writeDocument(figures, ROOM);
  const [style, script] = [readTemplate('report.css'), readTemplate('report.js')];
  const template = compileTemplate('report.html.hbs', helpers);
  return template({
    ...document,
    subject: plainText(document.scope),
    findings: layOutFindings(figures),
    style,
    script,
    // Should escaping ever fail, the page still runs and loads nothing but its own.
    policy: `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${hashOf(style)}; script-src ${hashOf(script)}`,
  });
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}
