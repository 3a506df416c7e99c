import type { Figures } from '../../mine/figures/figures.js';
import { fitTexts, textLength } from '../../mine/passages.js';

/** Under 5 MB however that is reckoned, so that it passes as an attachment. */
const LARGEST_PAGE = 4_950_000;
/** How many of people's findings to list, and how many rows of each other list. */
const ROW_LIMITS = [
  [2000, 2000],
  [2000, 1000],
  [2000, 500],
  [1000, 250],
  [250, 100],
] as const;
/** Rather than leave a row fewer characters of text than this, the page lists fewer rows. */
const LEAST_TEXT_PER_ROW = 350;

/** The fullest page that is small enough. Long texts are cut first, and then the lists. */
export function fitPage(figures: Figures, render: (figures: Figures) => string): string {
  for (const [findings, others] of ROW_LIMITS) {
    const page = fitByCuttingTexts(withRows(figures, findings, others), render);
    if (page !== null) return page;
  }
  return render(withTextRoom(withRows(figures, 20, 20), 20_000));
}

function fitByCuttingTexts(figures: Figures, render: (figures: Figures) => string): string | null {
  const texts = textsIn(figures);
  const least = LEAST_TEXT_PER_ROW * (texts.findings.length + texts.botFindings.length);
  let room = Math.min(textLength(texts), LARGEST_PAGE);
  for (;;) {
    const page = render(withTextRoom(figures, room));
    const size = Buffer.byteLength(page);
    if (size <= LARGEST_PAGE) return page;
    if (room <= least) return null;
    // A character takes from one byte to six, so no step cuts more than half.
    room = Math.max(least, room / 2, 0.97 * room - (size - LARGEST_PAGE));
  }
}

function textsIn({ findings, rows }: Figures) {
  return { findings: findings.items, botFindings: rows?.bot_findings.items ?? [] };
}

function withTextRoom(figures: Figures, room: number): Figures {
  const { findings, botFindings } = fitTexts(textsIn(figures), room);
  const { rows } = figures;
  return {
    ...figures,
    findings: { ...figures.findings, items: findings },
    rows: rows && { ...rows, bot_findings: { ...rows.bot_findings, items: botFindings } },
  };
}

function withRows(figures: Figures, findings: number, others: number): Figures {
  const { rows } = figures;
  return {
    ...figures,
    findings: first(figures.findings, findings),
    rows: rows && {
      ...rows,
      prs: first(rows.prs, others),
      bot_findings: first(rows.bot_findings, others),
      struck_out: first(rows.struck_out, others),
    },
  };
}

function first<Item>({ total, items }: { total: number; items: Item[] }, most: number) {
  return { total, items: items.slice(0, most) };
}
