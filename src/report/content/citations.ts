import { ROOT_FOLDER } from '../../mine/digest.js';
import type { Quote, ReportedFinding } from '../../mine/figures/common.js';
import type { Figures } from '../../mine/figures/figures.js';
import type { PathFigures } from '../../mine/figures/gaps.js';
import type { ReportBlock, Room } from '../document.js';
import { code, type Inline, joined, link, listed, quote, type Rich, rich } from '../rich-text.js';
import { STATUS_LABELS } from './labels.js';

/** What every part of a report is written from. */
export interface ReportInput {
  figures: Figures;
  room: Room;
}

type CitedLink = Pick<Quote, 'pr' | 'url'>;

/** A link named after its PR: `#12` in a report on one repository, else `name#12`. */
export function cite({ scope }: Figures, { pr, url }: CitedLink): Inline {
  return link(pr.slice(scope.repos.length === 1 ? pr.indexOf('#') : pr.indexOf('/') + 1), url);
}

/** Links to the first few, each on another PR. */
export function citeSome(figures: Figures, sources: CitedLink[], most = 2): Rich {
  const firsts = sources.filter(({ pr }, index) => sources.findIndex((s) => s.pr === pr) === index);
  return joined(
    firsts.slice(0, most).map((source) => cite(figures, source)),
    ', ',
  );
}

export function quotesOf(
  { figures, room }: ReportInput,
  quotes: (Quote | ReportedFinding)[],
): ReportBlock[] {
  const items = quotes.slice(0, room.examples).map((one) => ({
    text: [quote(one.text || '(no text)')],
    source: joined([cite(figures, one), ...('status' in one ? factsOf(one) : [])], ' · '),
  }));
  return items.length === 0 ? [] : [{ type: 'quotes', items }];
}

export function botName({ bots }: Figures, id: string): string {
  return bots.find((bot) => bot.id === id)?.name ?? id;
}

export function placeOf({ path, line }: Pick<ReportedFinding, 'path' | 'line'>): Inline | null {
  return path === null ? null : code(line === null ? path : `${path}:${line}`);
}

export function folderName({ scope }: Figures, { repo, path }: PathFigures): Rich {
  const folder = path === ROOT_FOLDER ? 'top-level files' : code(path);
  return scope.repos.length === 1 ? [folder] : rich`${folder} in ${repo}`;
}

/** "a, b and 7 more". */
export function firstFew(parts: Rich[], most: number, total = parts.length): Rich {
  return listed(parts.slice(0, most), total);
}

function factsOf(finding: ReportedFinding) {
  const { status, unclear, severity, serious } = finding;
  return [
    placeOf(finding),
    status !== 'unreviewed' && STATUS_LABELS[status],
    serious === true && 'serious',
    unclear && 'unclear',
    severity !== 'unknown' && `${severity} severity`,
  ];
}
