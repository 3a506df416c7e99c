import type { RepoFigures } from '../../mine/figures/bots.js';
import { type Block, cutNote, heading, note, table } from '../document.js';
import { meanCell, outOf } from '../numbers.js';
import { aside, type Rich, rich } from '../rich-text.js';
import type { Writing } from './citations.js';

const MOST_COLUMNS = 4;

export function reposBlocks({ figures, room }: Writing): Block[] {
  if (figures.repos.length < 2) return [];
  const repos = figures.repos.slice(0, room.rows);
  const bots = figures.bots.length > 1 ? figures.bots.slice(0, MOST_COLUMNS) : [];
  return [
    heading('Repositories by bots'),
    note('Gaps per PR, with the repository that has most gaps first.'),
    ...table(
      ['Repository', 'Any bot', ...bots.map(({ name }) => name)],
      repos.map((repo) => [
        repo.repo,
        cell(repo),
        ...bots.map(({ id }) => cell(repo.bots.find((bot) => bot.id === id))),
      ]),
    ),
    ...cutNote(repos.length, figures.repos.length, 'repositories'),
    ...(bots.length > 0 ? cutNote(bots.length, figures.bots.length, 'bots') : []),
  ];
}

function cell(standing: Pick<RepoFigures, 'coverage' | 'gaps_per_pr'> | undefined): Rich {
  if (!standing) return ['–'];
  const reviewed = aside(`reviewed ${outOf(standing.coverage, 'PR')}`);
  return rich`${meanCell(standing.gaps_per_pr)} ${reviewed}`;
}
