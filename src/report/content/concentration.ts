import type { Figures } from '../../mine/figures/figures.js';
import type { Concentration } from '../../mine/figures/gaps.js';
import { cutNote, heading, type ReportBlock, table } from '../document.js';
import { decimal, meanCell, meanText, whole } from '../numbers.js';
import { link, type Rich, rich, sentences, strong } from '../rich-text.js';
import { botName, cite, type ReportInput } from './citations.js';

/** What the first screen rests on. The other figures are only listed further down. */
const LEADING: Concentration['figure'][] = ['gaps', 'serious-gaps', 'bot-findings'];
const MOST_WARNED = 3;

/** One warning for the top of the report, if one PR or one account carries a leading figure. */
export function concentrationWarning(figures: Figures): Rich[] {
  const [mostUsed] = figures.bots;
  const leading = (figures.concentration ?? [])
    .filter(
      ({ figure, subject }) =>
        LEADING.includes(figure) && (subject ?? mostUsed?.id) === mostUsed?.id,
    )
    .slice(0, MOST_WARNED);
  if (leading.length === 0) return [];
  const each = leading.map(
    (one) =>
      rich`${sourceOf(figures, one)} accounts for ${whole(one.count)} of the ${whole(one.with.count)} ${nameOf(figures, one)}; without ${one.source === 'pr' ? 'it' : 'those'}, ${decimal(one.with.value ?? 0)} per PR becomes ${meanText(one.without)}.`,
  );
  return [sentences(strong('One PR or one account makes a third of a figure, or more.'), ...each)];
}

export function concentrationBlocks({ figures, room }: ReportInput): ReportBlock[] {
  const { concentration = [] } = figures;
  const shown = concentration.slice(0, room.rows);
  if (shown.length === 0) return [];
  return [
    heading('Figures that rest on one PR or one account'),
    ...table(
      ['Per PR', 'A third or more is from', 'With it', 'Without it'],
      shown.map((one) => [
        `The ${nameOf(figures, one)}`,
        rich`${sourceOf(figures, one)}: ${one.count}`,
        meanCell(one.with),
        meanCell(one.without),
      ]),
    ),
    ...cutNote(shown.length, concentration.length, 'such figures'),
  ];
}

/** A report is about bots, so it names no person. */
function sourceOf(figures: Figures, one: Concentration): Rich {
  return one.source === 'pr' ? [cite(figures, one)] : [link('One reviewer', one.url)];
}

function nameOf(figures: Figures, { figure, subject }: Concentration): string {
  const bot = botName(figures, subject ?? '');
  const names: Record<Concentration['figure'], string> = {
    gaps: 'gaps',
    'serious-gaps': 'serious gaps',
    'topic-gaps': `gaps in “${figures.topics.find(({ id }) => id === subject)?.title}”`,
    'bot-gaps': `gaps of ${bot}`,
    'bot-findings': `findings of ${bot}`,
    'bot-accepted': `accepted findings of ${bot}`,
    'bot-rejected': `rejected findings of ${bot}`,
  };
  return names[figure];
}
