import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import { describePeriod } from '../../workspace/period.js';
import { present, type ReportDocument, type Room } from '../document.js';
import { outOf } from '../numbers.js';
import { code, joined, listed, type Rich, rich } from '../rich-text.js';
import { writeNarrowing, writeWarnings } from '../summary/cautions.js';
import { writeSummary } from '../summary/write-summary.js';
import { adviceSection } from './advice.js';
import { autonomySection } from './autonomy.js';
import { botsSection } from './bots.js';
import { checksSection } from './checks.js';
import { botName } from './citations.js';
import { coverageSection } from './coverage.js';
import { gapsSection } from './gaps.js';
import { methodSection } from './method.js';
import { termsSection } from './terms.js';
import { trendSection } from './trend.js';
import { verifiedSection } from './verified.js';
import { warningsSection } from './warnings.js';

const SECTIONS = [
  termsSection,
  verifiedSection,
  coverageSection,
  gapsSection,
  trendSection,
  botsSection,
  adviceSection,
  autonomySection,
  checksSection,
  warningsSection,
];

/** Puts the figures into words, once for every format. */
export function writeDocument(all: Figures, room: Room): ReportDocument {
  // A bot that is known only by its retros has nothing to be scored on, unless it was asked for.
  const bots = all.bots.filter(({ id, repos }) => repos > 0 || all.scope.agents.includes(id));
  const figures = { ...all, bots };
  const writing = { figures, room };
  const top = {
    title: 'Review gap report',
    scope: writeScope(figures),
    banner: writeNarrowing(figures),
    warnings: writeWarnings(figures),
    written: `${figures.written_at.slice(0, 16).replace('T', ' ')} UTC`,
  };
  if (figures.funnel.audited === 0) {
    const coverage = figures.funnel.closed > 0 && coverageSection(writing);
    const sections = present([warningsSection(writing), coverage]);
    return { ...top, nothing: whyNothing(figures), summary: null, sections, method: null };
  }
  const sections = present(SECTIONS.map((write) => write(writing)));
  const ids = sections.map(({ id }) => id);
  const summary = writeSummary(figures, ids);
  return { ...top, nothing: null, summary, sections, method: methodSection(writing) };
}

function writeScope(figures: Figures): Rich {
  const { repos, period, agents } = figures.scope;
  const { audited, closed } = figures.funnel;
  const bots = agents.map((id) => botName(figures, id));
  const covered =
    audited === closed
      ? counted(closed, 'closed PR')
      : outOf({ count: audited, of: closed }, 'closed PR');
  return joined(
    [
      repos.length > 3 ? counted(repos.length, 'repository', 'repositories') : listed(repos),
      describePeriod(period),
      closed > 0 && covered,
      bots.length > 2
        ? `${bots.length} chosen bots`
        : bots.length > 0 && rich`only ${listed(bots)}`,
    ],
    ' · ',
  );
}

function whyNothing({ funnel, warnings }: Figures): Rich {
  if (funnel.closed > 0) return rich`No PR of this period has been audited, so there is no data.`;
  if (warnings.some(({ type }) => type !== 'demo')) {
    return rich`No closed PR of this period is stored, so there is no data. Run ${code('reviewgap gather')} to fetch what is missing.`;
  }
  return rich`No PRs were closed in this period, so there is no data. Try a longer period.`;
}
