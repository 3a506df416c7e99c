import type { Figures } from '../../mine/figures/figures.js';
import { fitTexts, textLength } from '../../mine/rows/passages.js';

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
const ESTIMATED_FROM_ROWS = 2000;
const SAMPLE_EVERY = 19;

type Thinning = <Item>(list: { total: number; items: Item[] }) => { total: number; items: Item[] };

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
    const fitted = withTextRoom(figures, room);
    const estimate = estimateSize(fitted, render);
    const page = estimate <= LARGEST_PAGE ? render(fitted) : null;
    const size = page === null ? estimate : Buffer.byteLength(page);
    if (page !== null && size <= LARGEST_PAGE) return page;
    if (room <= least) return null;
    // A character takes from one byte to six, so no step cuts more than half.
    room = Math.max(least, room / 2, 0.97 * room - (size - LARGEST_PAGE));
  }
}

/** A page of thousands of rows takes a second to render, so a sample of them is tried first. */
function estimateSize(figures: Figures, render: (figures: Figures) => string): number {
  const { findings, botFindings } = textsIn(figures);
  if (findings.length + botFindings.length < ESTIMATED_FROM_ROWS) return 0;
  const bare = Buffer.byteLength(render(withRows(figures, 1, 1)));
  const sample = Buffer.byteLength(render(withLists(figures, sampled, sampled)));
  // Rows share more in a long list than in a short one. Too low an estimate only costs a try.
  return 0.9 * (bare + (sample - bare) * SAMPLE_EVERY);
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
  return withLists(figures, first(findings), first(others));
}

function withLists(figures: Figures, ofFindings: Thinning, ofOthers: Thinning): Figures {
  const { rows } = figures;
  return {
    ...figures,
    findings: ofFindings(figures.findings),
    rows: rows && {
      ...rows,
      prs: ofOthers(rows.prs),
      bot_findings: ofOthers(rows.bot_findings),
      struck_out: ofOthers(rows.struck_out),
    },
  };
}

function first(most: number): Thinning {
  return ({ total, items }) => ({ total, items: items.slice(0, most) });
}

const sampled: Thinning = ({ total, items }) => ({
  total,
  items: items.filter((_, index) => (index + 1) % SAMPLE_EVERY === 0),
});
