import type { RepoFigures } from '../../mine/figures/bots.js';
import type { Figures } from '../../mine/figures/figures.js';
import { cutNote, heading, type ReportBlock, table } from '../document.js';
import { linkedOutOf, shareCell } from '../numbers.js';
import { aside, joined, type Rich, rich } from '../rich-text.js';
import { botName, type ReportInput } from './citations.js';
import { gapRateRows, pullsWith } from './queries.js';
import { gapsCell } from './serious.js';

const MOST_COLUMNS = 4;

export function reposBlocks({ figures, room }: ReportInput): ReportBlock[] {
  if (figures.repos.length < 2) return [];
  const repos = figures.repos.slice(0, room.rows);
  const bots = figures.bots.length > 1 ? figures.bots : [];
  const hasColumns = bots.length <= MOST_COLUMNS;
  const perBot = (repo: RepoFigures) =>
    hasColumns ? bots.map(({ id }) => botCell(repo, id)) : [botList(figures, repo)];
  return [
    heading('Repositories by bots'),
    ...table(
      [
        'Repository',
        'PRs reviewed by a bot',
        'Gaps per PR',
        ...(hasColumns ? bots.map(({ name }) => `Of ${name}`) : ['Of each bot']),
      ],
      repos.map((repo) => [
        repo.repo,
        shareCell(repo.coverage, reviewedRows(repo.repo)),
        gapsCell(
          repo.gaps_per_pr,
          repo.serious_gaps_per_pr?.count,
          gapRateRows({}, { repo: repo.repo }),
        ),
        ...perBot(repo),
      ]),
    ),
    ...cutNote(repos.length, figures.repos.length, 'repositories, those with most gaps'),
  ];
}

function reviewedRows(repo: string, bot?: string) {
  return { count: pullsWith({ repo, bot, stage: 'bot-reviewed' }), of: pullsWith({ repo }) };
}

function botCell({ repo, bots }: RepoFigures, id: string): Rich {
  const bot = bots.find((one) => one.id === id);
  if (!bot) return ['never ran here'];
  const ran = linkedOutOf(bot.coverage, 'PR', reviewedRows(repo, id));
  return rich`${gapsCell(bot.gaps_per_pr, bot.serious_gaps_per_pr?.count, gapRateRows({}, { repo, bot: id }))} ${aside(rich`(ran on ${ran})`)}`;
}

function botList(figures: Figures, { repo, bots }: RepoFigures): Rich {
  const [only] = bots;
  if (only && bots.length === 1) return [`${botName(figures, only.id)} alone`];
  const each = bots.map(
    ({ id, gaps_per_pr, serious_gaps_per_pr: serious }) =>
      rich`${botName(figures, id)}: ${gapsCell(gaps_per_pr, serious?.count, gapRateRows({}, { repo, bot: id }))}`,
  );
  return joined(each, '; ');
}
