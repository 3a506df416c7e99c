// CI robots often post from ordinary accounts, under any name. They are known by what they write.
import { groupBy, sum, unique } from '../../util/collections.js';
import type { ReportForm, StatusReport } from './status-reports.js';
import type { Writing } from './writing.js';

/** How many reports of each form show a machine. */
const ENOUGH: Record<ReportForm, number> = { signed: 1, dense: 3, plain: 5, bare: 10 };

/**
 * The logins, in lower case, of the accounts that write reports from a template and next to nothing
 * else. Repetition alone shows no machine: people also repeat "LGTM", a checklist or a request.
 */
export function machineLogins(writing: Writing[]): Set<string> {
  const reporters = new Set(writing.flatMap(({ login, reports }) => (reports[0] ? login : [])));
  const accounts = groupBy(
    writing.filter(({ login }) => reporters.has(login)),
    ({ login }) => login,
  );
  return new Set([...accounts].flatMap(([login, own]) => (isMachine(own) ? login : [])));
}

/**
 * A function that guesses the machines on each PR of a series from the PRs before it, so that few
 * need classifying again once all are known.
 */
export function machineGuesser(): (writing: Writing[]) => Set<string> {
  const seen = new Set<string>();
  function isLikely({ login, reports, notes, personal }: Writing): boolean {
    const keysOf = (lines: string[]): string[] => lines.map((line) => `${login} ${line}`);
    const isFamiliar = ({ form, labels, sentences }: StatusReport): boolean =>
      form === 'signed' || isTemplate(keysOf(labels), keysOf(sentences), (key) => seen.has(key));
    const familiar = reports.filter(isFamiliar).length;
    for (const { labels, sentences } of reports) {
      for (const key of keysOf([...labels, ...sentences])) seen.add(key);
    }
    return personal === 0 && familiar >= Math.max(1, notes.length);
  }
  return (writing) => new Set(writing.filter(isLikely).map(({ login }) => login));
}

function isMachine(writing: Writing[]): boolean {
  const reports = writing.flatMap((one) => one.reports);
  const notes = writing.flatMap((one) => one.notes);
  const others = [...notes, ...writing.flatMap(({ threads }) => threads)];

  const isShared = repeatedIn(
    reports.flatMap(({ labels, sentences }) => unique([...labels, ...sentences])),
  );
  const templated = reports.filter(
    ({ form, labels, sentences }) => form === 'signed' || isTemplate(labels, sentences, isShared),
  );
  const isProven = Object.values(ENOUGH).some(
    (enough) => templated.filter(({ form }) => ENOUGH[form] <= enough).length >= enough,
  );
  const isRepeated = repeatedIn(others);
  const inOwnWords =
    others.filter((key) => !isRepeated(key)).length + sum(writing.map(({ personal }) => personal));
  // A robot also has stock notes, such as "Build started", and the odd message that is new.
  return (
    isProven &&
    reports.length - templated.length <= templated.length / 2 &&
    notes.length <= templated.length &&
    inOwnWords <= templated.length / 10
  );
}

/** A report from a template shares lines with others, and has no sentence of its own. */
function isTemplate(
  labels: string[],
  sentences: string[],
  isShared: (key: string) => boolean,
): boolean {
  return [...labels, ...sentences].some(isShared) && sentences.every(isShared);
}

function repeatedIn(keys: string[]): (key: string) => boolean {
  const uses = groupBy(keys, (key) => key);
  return (key) => (uses.get(key)?.length ?? 0) > 1;
}
