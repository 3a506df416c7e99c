import type { Figures } from '../../mine/figures/figures.js';
import { counted } from '../../util/text.js';
import { describePeriod } from '../../workspace/period.js';
import { present, type ReportDocument, type Room, type SummaryAnswer } from '../document.js';
import { outOf } from '../numbers.js';
import { code, joined, listed, type Rich, rich } from '../rich-text.js';
import { adviceAnswer, adviceSection } from './advice.js';
import { autonomyAnswer, autonomySection } from './autonomy.js';
import { botsSection } from './bots.js';
import { botsAnswer } from './bots-answer.js';
import { checksSection, writeChecks } from './checks.js';
import { concentrationWarning } from './concentration.js';
import { coverageAnswer, coverageSection } from './coverage.js';
import { gapsAnswer, gapsSection } from './gaps.js';
import { writeKeyFigures } from './key-figures.js';
import { methodSection, writeSmallPrint } from './method.js';
import { trendAnswer, trendSection } from './trend.js';
import { verifiedOpening, verifiedSection } from './verified.js';
import { writeWarnings } from './warnings.js';

const SECTIONS = [
  verifiedSection,
  coverageSection,
  gapsSection,
  trendSection,
  botsSection,
  adviceSection,
  autonomySection,
  checksSection,
];

/** Puts the figures into words, once for every format. */
export function writeDocument(figures: Figures, room: Room): ReportDocument {
  const writing = { figures, room };
  const top = {
    title: 'Review gap report',
    scope: writeScope(figures),
    warnings: [...writeWarnings(writing), ...concentrationWarning(figures)],
    written: `${figures.written_at.slice(0, 16).replace('T', ' ')} UTC`,
  };
  if (figures.funnel.audited === 0) {
    const sections = figures.funnel.closed > 0 ? [coverageSection(writing)] : [];
    return { ...top, nothing: whyNothing(figures), summary: null, sections, method: null };
  }
  const sections = present(SECTIONS.map((write) => write(writing)));
  const answers = writeAnswers(figures).map((answer) =>
    sections.some(({ id }) => id === answer.section) ? answer : { ...answer, section: null },
  );
  return {
    ...top,
    nothing: null,
    summary: {
      opening: verifiedOpening(figures),
      keyFigures: writeKeyFigures(figures),
      answers,
      checks: writeChecks(figures),
      smallPrint: writeSmallPrint(figures),
    },
    sections,
    method: methodSection(writing),
  };
}

function writeAnswers(figures: Figures): SummaryAnswer[] {
  const isOne = figures.bots.length <= 1;
  return [
    { question: `Did the ${isOne ? 'bot' : 'bots'} run?`, ...coverageAnswer(figures) },
    { question: `What ${isOne ? 'does it' : 'do they'} keep missing?`, ...gapsAnswer(figures) },
    { question: 'Is that getting better?', ...trendAnswer(figures) },
    { question: 'Which bot should we keep?', ...botsAnswer(figures) },
    { question: `What do we teach ${isOne ? 'it' : 'them'}?`, ...adviceAnswer(figures) },
    { question: 'Where can human review relax?', ...autonomyAnswer(figures) },
  ];
}

function writeScope({ scope, funnel }: Figures): Rich {
  const { repos, period, sample_percent } = scope;
  const audited = outOf({ count: funnel.audited, of: funnel.closed }, 'closed PR');
  return joined(
    [
      repos.length > 3 ? counted(repos.length, 'repository', 'repositories') : listed(repos),
      describePeriod(period),
      funnel.closed > 0 && `${audited} audited`,
      funnel.closed > 0 && sample_percent < 100 && `a ${sample_percent}% sample`,
    ],
    ' · ',
  );
}

function whyNothing({ funnel, warnings }: Figures): Rich {
  if (funnel.closed > 0) return rich`No PR of this period has been audited, so there is no data.`;
  if (warnings.some(({ type }) => type !== 'demo')) {
    return rich`No closed PR of this period is stored, so there is no data. Run ${code('reviewgap gather')} to fetch what is missing.`;
  }
  return rich`No PRs were closed in this period, so there is no data. Try a longer one, such as ${code('--since "3 months"')}.`;
}
