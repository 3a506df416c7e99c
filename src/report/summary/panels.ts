// The worst gaps and each bot's best catch, in their writers' own words.

import type { BotFigures } from '../../mine/figures/bots.js';
import type { Quote } from '../../mine/figures/common.js';
import type { Figures } from '../../mine/figures/figures.js';
import type { ListedFinding } from '../../mine/figures/rows.js';
import { GAP_KINDS } from '../../model/audit.js';
import { unique } from '../../util/collections.js';
import { counted } from '../../util/text.js';
import { botWords } from '../content/bot-words.js';
import { cite } from '../content/citations.js';
import { receptionRows } from '../content/scorecard.js';
import { type Panel, present, type Quotation } from '../document.js';
import { linkedOutOf } from '../numbers.js';
import { joined, quote, type RichPart, rich, strong } from '../rich-text.js';
import { readableQuote, runOn } from './readable-quote.js';

const WORST = 3;
const CATCHES_IN_VIEW = 3;
const MOST_BOTS = 20;

export function writePanels(figures: Figures): Panel[] {
  const gaps = worstGaps(figures);
  const catches = present(figures.bots.slice(0, MOST_BOTS).map((bot) => bestCatch(figures, bot)));
  const more = catches.slice(CATCHES_IN_VIEW);
  const { isOne } = botWords(figures);
  const panels: Panel[] = [
    {
      id: 'worst',
      title: gaps.length > 1 ? 'The worst gaps' : 'The worst gap',
      quotes: gaps,
      more: null,
    },
    {
      id: 'best',
      title: isOne ? "The bot's best catch" : "Each bot's best catch",
      quotes: catches.slice(0, CATCHES_IN_VIEW),
      more: more.length > 0 ? { summary: counted(more.length, 'more bot'), quotes: more } : null,
    },
  ];
  return panels.filter(({ quotes }) => quotes.length > 0);
}

/** Serious ones first, and from different PRs as far as there are any. */
function worstGaps(figures: Figures): Quotation[] {
  // The rows come with sure misses first, and then by the severity that their writers gave.
  const ranked = figures.findings.items
    .filter(({ status, unclear }) => !unclear && GAP_KINDS.some((kind) => kind === status))
    .filter(({ text }) => readableQuote(text) !== null);
  const groups = [
    ranked.filter(({ serious }) => serious),
    ranked.filter(({ serious }) => !serious),
  ];
  return unique(groups.flatMap((group) => [...firstOnEachPull(group), ...group]))
    .slice(0, WORST)
    .map((gap) => quotation(figures, gap, null, ...factsOf(figures, gap)));
}

function firstOnEachPull(gaps: ListedFinding[]): ListedFinding[] {
  const seen = new Set<string>();
  return gaps.filter(({ pr }) => !seen.has(pr) && seen.add(pr));
}

function factsOf(figures: Figures, { title, serious, status }: ListedFinding): RichPart[] {
  const { name } = botWords(figures);
  return [
    title,
    serious === false && 'minor',
    status === 'under-rated' && `played down by ${name}`,
    status === 'not-seen' && `${name} never saw this code`,
  ];
}

/** The best that people accepted. Failing that, the gravest after which the code changed. */
function bestCatch(figures: Figures, bot: BotFigures): Quotation | null {
  const isReadable = ({ text }: Quote) => readableQuote(text) !== null;
  const card = bot.scorecard;
  const accepted = (card?.best_catches ?? bot.if_dropped.examples).find(isReadable);
  const name = strong(bot.name);
  if (accepted) {
    const rows = receptionRows('accepted', { bot: bot.id });
    const record = card && rich`${linkedOutOf(card.accepted, 'finding', rows)} accepted`;
    return quotation(figures, accepted, name, figures.bots.length > 1 && (record ?? null));
  }
  const changed = (figures.rows?.bot_findings.items ?? []).filter(
    (one) => one.bot === bot.id && one.reception === 'changed' && isReadable(one),
  );
  const best = changed.find(({ serious }) => serious) ?? changed[0];
  return best ? quotation(figures, best, name, 'the code changed afterwards') : null;
}

function quotation(figures: Figures, one: Quote, by: RichPart, ...facts: RichPart[]): Quotation {
  const isIt = ({ url, text }: Quote) => url === one.url && text === one.text;
  const comment =
    figures.findings.items.find(isIt)?.evidence?.comment ??
    figures.rows?.bot_findings.items.find(isIt)?.comment;
  const words = readableQuote(runOn(one.text, comment?.text)) ?? readableQuote(one.text);
  return {
    text: [quote(words ?? one.text)],
    source: joined([by, cite(figures, one), ...facts], ' · '),
  };
}
