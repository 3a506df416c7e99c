import type { Figures } from '../../mine/figures/figures.js';
import type { ListedAudit } from '../../mine/figures/rows.js';
import { isCut } from '../../mine/rows/passages.js';
import { compareText, counted, safeJson } from '../../util/text.js';
import { correctionsInBrief } from '../content/method.js';
import { present } from '../document.js';
import { whole } from '../numbers.js';
import { code, type Rich, rich, sentences } from '../rich-text.js';
import type { ListName } from '../row-query.js';
import { type FilterKey, type FilterNames, filterNames, numberValues } from './filters.js';
import { botFindingRow, findingRow, type PageRow, pullRow, struckOutRow } from './rows.js';

interface ListKind {
  id: ListName;
  title: string;
  nouns: [string, string];
  about: string;
  /** The filters that get a menu. The others can be set only by a link. */
  menus: FilterKey[];
  /** `{ status: 'bot' }`: once a bot is chosen, a status is that bot's. */
  dependsOn: Partial<Record<FilterKey, FilterKey>>;
  /** The command that gives what the page has no room for. */
  rest: string | null;
}

const REVIEW_DAYS = { reviewed_since: 'bot', reviewed_before: 'bot' } as const;

const FINDINGS: ListKind = {
  id: 'findings',
  title: "People's findings",
  nouns: ['finding', 'findings'],
  about:
    "Gaps come first. Open a row to check its label. Once you choose a bot, the status is that bot's own.",
  menus: ['status', 'bot', 'topic', 'serious', 'severity', 'unclear', 'corrected', 'repo'],
  dependsOn: { status: 'bot', ...REVIEW_DAYS },
  rest: 'reviewgap export findings',
};

const BOT_FINDINGS: ListKind = {
  id: 'bot-findings',
  title: "Bots' findings",
  nouns: ['finding', 'findings'],
  about: 'What the bots raised and what became of it, from the newest PR to the oldest.',
  menus: ['bot', 'reception', 'outcome', 'serious', 'severity', 'corrected', 'repo'],
  dependsOn: REVIEW_DAYS,
  rest: 'reviewgap export findings',
};

const PULLS: ListKind = {
  id: 'prs',
  title: 'PRs',
  nouns: ['PR', 'PRs'],
  about: 'The audited PRs, the newest first.',
  menus: ['stage', 'reason', 'bot', 'topic', 'serious', 'repo'],
  dependsOn: { stage: 'bot', mismatch: 'bot', topic: 'serious', ...REVIEW_DAYS },
  rest: 'reviewgap export audits',
};

const STRUCK_OUT: ListKind = {
  id: 'struck-out',
  title: 'Struck out',
  nouns: ['comment', 'comments'],
  about: 'The judge took these for findings, and a person said that they are none.',
  menus: ['status', 'repo'],
  dependsOn: {},
  rest: null,
};

/** The section of rows behind the counts. Null if there are none. */
export function layOutLists(figures: Figures) {
  const names = filterNames(figures);
  const pulls = new Map(figures.rows?.prs.items.map((pull) => [pull.pr, pull]));
  const listOf = <Item extends { pr: string }>(
    kind: ListKind,
    listed: { total: number; items: Item[] } | undefined,
    rowOf: (figures: Figures, item: Item, pull?: ListedAudit) => PageRow,
  ) => {
    if (!listed?.total) return null;
    const rows = listed.items.map((item) => rowOf(figures, item, pulls.get(item.pr)));
    return layOutList(kind, rows, listed.total, names);
  };
  const lists = present([
    listOf(FINDINGS, figures.findings, findingRow),
    listOf(BOT_FINDINGS, figures.rows?.bot_findings, botFindingRow),
    listOf(PULLS, figures.rows?.prs, pullRow),
    listOf(STRUCK_OUT, figures.rows?.struck_out, struckOutRow),
  ]);
  if (lists.length === 0) return null;
  return { lists, filters: safeJson(names), corrections: correctionsInBrief(figures) };
}

function layOutList(
  kind: ListKind,
  rows: PageRow[],
  total: number,
  names: Record<FilterKey, FilterNames>,
) {
  const { values, ofRows } = numberValues(rows.map((row) => row.values));
  const menus = kind.menus.map((key) => menuOf(key, names[key], values));
  return {
    ...kind,
    total: whole(total),
    cuts: cutsOf(kind, rows, total),
    menus: menus.filter(({ options }) => options.length > 1),
    data: safeJson({ values, dependsOn: kind.dependsOn, nouns: kind.nouns }),
    rows: rows.map((row, index) => ({ ...row, is: ofRows[index] })),
  };
}

/** It offers only the values that some row has. */
function menuOf(key: FilterKey, { label, values }: FilterNames, held: [string, string][]) {
  const own = new Set(held.filter(([one]) => one.split('@')[0] === key).map(([, value]) => value));
  const known = values.length > 0 ? values : [...own].sort(compareText).map((one) => [one, one]);
  const options = known.map(([value = '', name]) => ({ value, name }));
  return { key, label, options: options.filter(({ value }) => own.has(value)) };
}

function cutsOf({ nouns, rest }: ListKind, rows: PageRow[], total: number): Rich | null {
  const shortened = rows.filter(({ evidence }) => evidence?.words && isCut(evidence.words)).length;
  const cuts = sentences(
    rows.length < total &&
      rich`This page holds the first ${rows.length} of ${total} ${nouns[1]}, so a filter or a count may lead to fewer rows than there are.`,
    shortened > 0 &&
      `${counted(shortened, 'long comment is', 'long comments are')} cut short to keep the file small, and search reads only what is here.`,
  );
  if (cuts.length === 0) return null;
  return sentences(cuts, rest && rich`${code(rest)} has them all.`);
}
