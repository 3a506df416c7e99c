import { TRAITS } from '../../mine/figures/coverage.js';
import type { Figures } from '../../mine/figures/figures.js';
import type { ListedAudit } from '../../mine/figures/rows.js';
import { GAP_KINDS } from '../../model/audit.js';
import {
  FILE_KIND_LABELS,
  RECEPTION_LABELS,
  RETRO_LABELS,
  SEVERITY_LABELS,
  SIZE_LABELS,
  STATUS_LABELS,
} from '../content/labels.js';
import { traitLabel } from '../content/not-reviewed.js';
import { type FilterValues, filterText, NO_TOPIC } from '../row-query.js';

export type FilterKey = keyof FilterValues;

/**
 * What a row is, for the filters. A key such as `status@codex` holds the values of `status` that
 * apply once the filter that it depends on is set to `codex`.
 */
export type RowValues = {
  [Key in FilterKey | `${FilterKey}@${string}`]?: string | boolean | null | undefined | string[];
};

/** A filter's name, and the names of its values in the order of its menu. */
export interface FilterNames {
  label: string;
  values: [string, string][];
}

export const OUTCOME_LABELS: Record<string, string> = {
  matched: 'raised by a person too',
  addressed: 'addressed',
  endorsed: 'endorsed',
  disputed: 'disputed',
  unknown: 'no reply',
};

export const STAGE_LABELS: Record<FilterValues['stage'], string> = {
  'bot-reviewed': 'reviewed by a bot',
  compared: 'reviewed by a bot and a person',
  conclusive: 'reviewed by both, and the person raised something',
  failed: 'the bot failed or skipped it',
};

export const REASON_LABELS: Record<FilterValues['reason'], string> = {
  'agent-failed': 'bot failed or skipped',
  'agent-not-dispatched': 'the bot did not run',
  'no-review-activity': 'neither the bot nor a person reviewed',
  'no-human-review': 'only a bot reviewed',
  'author-as-reviewer': 'no independent person',
  'silent-approval': 'people raised nothing',
};

export function filterNames(figures: Figures): Record<FilterKey, FilterNames> {
  const { bots, topics } = figures;
  const traits = Object.fromEntries(TRAITS.map((trait) => [trait, traitLabel(figures, trait)]));
  const named = (label: string, values: Record<string, string> = {}) => ({
    label,
    values: Object.entries(values),
  });
  const ofBots = (label: string): FilterNames => ({
    label,
    values: bots.map(({ id, name }) => [id, name]),
  });
  const yesOrNo = (label: string) => named(label, { yes: 'yes', no: 'no' });
  return {
    repo: named('Repository'),
    pr: named('PR'),
    id: named('Finding'),
    path: named('Path', { '/': 'top-level files' }),
    bot: ofBots('Bot'),
    reviewed_by: ofBots('Reviewed by'),
    raised_by: ofBots('Raised by'),
    one_bot: yesOrNo('One bot alone'),
    status: named('Status', { gap: 'any gap', ...STATUS_LABELS }),
    topic: {
      label: 'Topic',
      values: [...topics, { id: NO_TOPIC, title: 'Uncategorised' }].map((t) => [t.id, t.title]),
    },
    category: named('Remedy'),
    diagnosed: yesOrNo('Diagnosed'),
    severity: named('Severity', SEVERITY_LABELS),
    serious: yesOrNo('Serious'),
    serious_in: named('A serious gap in', { '/': 'top-level files' }),
    serious_kind: named('A serious gap in', FILE_KIND_LABELS),
    file_kind: named('Changes', FILE_KIND_LABELS),
    size: named('Size', SIZE_LABELS),
    label: named('Outcome label'),
    trait: named('PRs that', traits),
    trait_unknown: named('Not known whether they', traits),
    before_bot: yesOrNo("Raised before a bot's first review"),
    lines_changed: yesOrNo('Lines changed'),
    pasted_by: ofBots("Under a person's login"),
    unclear: yesOrNo('Unclear'),
    corrected: yesOrNo('Corrected'),
    bot_first: yesOrNo('A bot was first'),
    outcome: named('Outcome', OUTCOME_LABELS),
    reception: named('Received', RECEPTION_LABELS),
    stage: named('Review', STAGE_LABELS),
    reason: named('Dropped out', REASON_LABELS),
    partial: yesOrNo('Partly imported'),
    retro: named('The retro', RETRO_LABELS),
    mismatch: named('Verdict', {
      checked: 'checked',
      wording: 'blocking words, but no block',
      severity: 'severe findings, but no block',
    }),
    since: named('Closed on or after'),
    before: named('Closed before'),
    reviewed_since: named('First reviewed on or after'),
    reviewed_before: named('Last reviewed before'),
  };
}

/** A status, and `gap` with it if it is a kind of gap. */
export function statusValues(status: string): string[] {
  return GAP_KINDS.some((kind) => kind === status) ? ['gap', status] : [status];
}

/** The values that any row has from its PR. `pull` is that PR's own row, if the page lists it. */
export function pullValues(
  row: { pr: string; closed_at?: string | null | undefined },
  pull?: ListedAudit,
): RowValues {
  const day = row.closed_at?.slice(0, 10);
  const reviews = (pull?.bots ?? []).flatMap(({ id, days }) =>
    days
      ? [
          [`reviewed_since@${id}`, days.first],
          [`reviewed_before@${id}`, days.last],
        ]
      : [],
  );
  return {
    pr: row.pr,
    repo: row.pr.slice(0, row.pr.lastIndexOf('#')),
    since: day,
    before: day,
    label: pull?.outcome_label,
    ...Object.fromEntries(reviews),
  };
}

/** Most values are on many rows, so a list holds each once and a row holds their numbers. */
export function numberValues(rows: RowValues[]) {
  const numbers = new Map<string, number>();
  const values: [string, string][] = [];
  const numberOf = (key: string, value: string) => {
    const name = `${key}\n${value}`;
    if (!numbers.has(name)) numbers.set(name, values.push([key, value]) - 1);
    return numbers.get(name);
  };
  const ofRows = rows.map((row) =>
    Object.entries(row)
      .flatMap(([key, own]) => [own ?? []].flat().map((one) => numberOf(key, filterText(one))))
      .join(' '),
  );
  return { values, ofRows };
}
