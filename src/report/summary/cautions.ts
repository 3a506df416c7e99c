// What stands above the lead figure: how the report was narrowed, and what is wrong with its data.

import { agentName } from '../../classify/speakers/roster.js';
import type { Warning } from '../../mine/figures/coverage.js';
import type { Figures } from '../../mine/figures/figures.js';
import type { Concentration } from '../../mine/figures/gaps.js';
import { groupBy, sum } from '../../util/collections.js';
import { counted } from '../../util/text.js';
import { leavesOutBots } from '../content/bot-words.js';
import { botName, cite, firstFew } from '../content/citations.js';
import { concentratedRows, nameOfFigure } from '../content/concentration.js';
import { pullsWith } from '../content/queries.js';
import { hasVerifiedRates } from '../content/verified.js';
import { decimal, pulls } from '../numbers.js';
import { link, listed, type Rich, rich, rowsLink, sentences, strong } from '../rich-text.js';

const NAMED = 4;
/** What the first screen rests on. The other figures are only listed further down. */
const LEADING: Concentration['figure'][] = ['gaps', 'serious-gaps', 'bot-findings'];
const ABOUT_A_BOT: Warning['type'][] = ['unparsed-layout', 'history-lost'];

/** Null if the report covers all that it could. */
export function writeNarrowing(figures: Figures): Rich | null {
  const { agents, other_agents = [], other_repos = 0, repos, sample_percent } = figures.scope;
  const { sampled, closed } = figures.funnel;
  const names = (all: string[]) => listed(all.slice(0, NAMED), all.length);
  const line = sentences(
    leavesOutBots(figures) && [
      strong(
        rich`Only ${names(agents.map((id) => botName(figures, id)))} ${agents.length > 1 ? 'are' : 'is'} counted.`,
      ),
    ],
    other_agents.length > 0 &&
      rich`${names(other_agents.map(agentName))} also ran here, and what ${other_agents.length > 1 ? 'they' : 'it'} caught can show as a gap.`,
    other_repos > 0 &&
      rich`${strong(rich`This covers only ${names(repos)},`)} and leaves out ${counted(other_repos, 'other repository', 'other repositories')}.`,
    sample_percent < 100 &&
      closed > 0 &&
      rich`${strong(`This is a random ${sample_percent}% sample:`)} the figures rest on ${sampled} of the ${counted(closed, 'closed PR')}.`,
  );
  return line.length > 0 ? line : null;
}

/** One short line for each kind of warning. A section further down has the causes and remedies. */
export function writeWarnings(figures: Figures): Rich[] {
  const { agents } = figures.scope;
  // How well another bot's reviews were read changes no figure here.
  const isAboutOtherBot = ({ type, subject }: Warning) =>
    ABOUT_A_BOT.includes(type) && agents.length > 0 && !agents.includes(subject ?? '');
  const relevant = figures.warnings.filter((warning) => !isAboutOtherBot(warning));
  const kinds = [...groupBy(relevant, ({ type }) => type)];
  return [
    ...kinds.map(([type, alike]) => warningLine(type, alike)),
    ...concentrationLines(figures),
  ];
}

function warningLine(type: Warning['type'], alike: Warning[]): Rich {
  const total = sum(alike.map((warning) => warning.total));
  const subjects = firstFew(
    alike.map(({ subject }) => [agentName(subject ?? '')]),
    2,
  );
  const repos = counted(total, 'repository', 'repositories');
  const incomplete = (cause: string) => rich`${strong(`${cause},`)} so the figures are incomplete.`;
  switch (type) {
    case 'demo':
      return rich`${strong('This is a demo.')} Its pull requests and its bots are invented.`;
    case 'repos-not-read':
      return incomplete(`${repos} could not be read`);
    case 'repos-left-out':
      return incomplete("Some of the team's repositories are left out");
    case 'period-not-gathered':
      return incomplete('Part of the period was never fetched');
    case 'prs-not-gathered':
      return incomplete(`${pulls(total)} could not be fetched`);
    case 'files-not-imported':
      return incomplete('Some files were not imported');
    case 'audits-failed':
      return incomplete(`${pulls(total)} could not be audited`);
    case 'not-verified':
      return rich`${strong(`${pulls(total)} of the random check ${total === 1 ? 'has' : 'have'} no answer,`)} so the figures are less sure than was asked for.`;
    case 'partial-prs':
      return rich`${strong(rich`${rowsLink(total, pullsWith({ partial: true }), pulls(total))} may lack some comments,`)} which can hide a gap or make one up.`;
    case 'unknown-bot':
      return rich`${strong('An unknown bot is not counted:')} ${subjects}.`;
    case 'machine-account':
      return rich`${strong('Comments that look automated are left out:')} those of ${subjects}.`;
    case 'unparsed-layout':
      return rich`${strong(`${counted(total, 'review')} could not be read in full,`)} so a catch by ${subjects} can show as a gap.`;
    case 'history-lost':
      return rich`${strong(`${counted(total, 'review was', 'reviews were')} overwritten,`)} so a catch by ${subjects} can show as a gap.`;
    case 'corrections-not-applied':
      return rich`${strong(`${counted(total, 'correction')} could not be applied.`)}`;
    case 'mixed-judges':
      return rich`${strong(`The comments were sorted in ${total} different ways,`)} which may not agree.`;
  }
}

/** For one PR and for one reviewer, the first of the leading figures that they carry. */
function concentrationLines(figures: Figures): Rich[] {
  const isCorrected = figures.verified !== undefined && hasVerifiedRates(figures.verified);
  const mostUsed = figures.bots[0]?.id;
  const leading = (figures.concentration ?? []).filter(
    ({ figure, subject }) => LEADING.includes(figure) && (subject ?? mostUsed) === mostUsed,
  );
  return [...groupBy(leading, ({ source }) => source).values()]
    .flatMap((alike) => alike.slice(0, 1))
    .map((one) => {
      const rows = concentratedRows(one);
      const some =
        one.count === one.with.count ? 'all' : rich`${rowsLink(one.count, rows.part)} of the`;
      const part = rich`${some} ${rowsLink(one.with.count, rows.count)} ${nameOfFigure(figures, one)}`;
      const fall = `${isCorrected ? 'the uncorrected ' : ''}${decimal(one.with.value ?? 0)} per PR becomes ${decimal(one.without.value ?? 0)}`;
      return one.source === 'pr'
        ? rich`${strong(rich`One PR has ${part}.`)} Without ${cite(figures, one)}, ${fall}.`
        : rich`${strong(rich`One reviewer ${one.figure === 'bot-findings' ? 'posted' : 'raised'} ${part}.`)} Without ${link('that reviewer', one.url)}, ${fall}.`;
    });
}
