import { toJsonText } from '../files/write-text.js';
import type { Figures } from '../mine/figures/figures.js';

export { firstScreenText, headlines } from './headlines.js';
export { renderHtml } from './html/render-html.js';
export { renderMarkdown } from './markdown/render-markdown.js';

/** As `schemas/report.schema.json` describes it. */
export function renderJson(figures: Figures): string {
  return toJsonText(figures);
}
