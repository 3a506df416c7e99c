import type { GapKind } from '../../model/audit.js';
import type { AgentRun, Item } from '../../model/classified-pull.js';
import { type AgentFinding, SEVERITIES, type Severity } from '../../model/finding.js';
import { groupBy } from '../../util/collections.js';
import { onceForEach } from '../../util/remember.js';
import { type First, type ReviewHistory, sawCodeOf, whoWasFirst } from './history.js';
import type { ReviewPoint } from './points.js';

const LEVELS_TOO_LOW = 2;

/** How one agent fared on one human finding. */
export interface Score {
  result: 'matched' | GapKind;
  first: First;
  /** What the rules add to the judge's reason, if they decided. */
  remark: string | null;
  unclear?: boolean;
}

interface Raising {
  first: First;
  isEcho: boolean;
  severities: Severity[];
}

const statementsById = onceForEach((runs: AgentRun[]) =>
  groupBy(
    runs.flatMap((run, place) => run.findings.map((stated) => ({ run, place, ...stated }))),
    ({ id }) => id,
  ),
);

/**
 * `matches` are this agent's findings that raise the person's problem, from any
 * round: only what none of them covers is split by what the agent saw.
 */
export function scoreAgent(
  history: ReviewHistory,
  point: ReviewPoint,
  matches: AgentFinding[],
): Score {
  const { item, labels, correction } = point;
  if (matches.length === 0) return unraised(history, item);

  const raisings = matches.map((finding) => raisingOf(history, finding, item));
  if (correction?.is === 'matched') return matched(raisings);
  const own = raisings.filter(({ isEcho }) => !isEcho);
  if (own.length === 0) {
    return gap('missed', 'The agent had passed this code, and raised it only after the person.');
  }
  const rated = own.flatMap(({ severities }) => severities);
  if (!rated.every((severity) => isTooLow(severity, labels.severity))) return matched(own);
  const highest = SEVERITIES.find((severity) => rated.includes(severity));
  return gap('under-rated', `The agent rated it ${highest}, the person ${labels.severity}.`);
}

export function earliest(firsts: First[]): First {
  if (firsts.includes('agent')) return 'agent';
  return firsts.includes('unknown') ? 'unknown' : 'human';
}

function unraised({ pull, runs, unread }: ReviewHistory, comment: Item): Score {
  const saw = sawCodeOf(pull, comment);
  if (runs.length === 0 || runs.some(saw)) return gap('missed', null);
  if (!unread.some(saw)) return gap('not-seen', 'The agent never reviewed this commit.');
  return {
    ...gap('missed', "The agent's review of this commit could not be read."),
    unclear: true,
  };
}

function raisingOf(history: ReviewHistory, finding: AgentFinding, comment: Item): Raising {
  const statements = (statementsById(history.runs).get(finding.id) ?? []).map(
    ({ run, place, severity }) => ({
      place,
      severity,
      first: whoWasFirst(history, run, finding, comment),
    }),
  );
  const [opening] = statements;
  if (!opening) {
    const first = whoWasFirst(history, undefined, finding, comment);
    return { first, isEcho: false, severities: [finding.severity] };
  }
  const passed = history.runs.slice(0, opening.place);
  // A rating that the agent raised after the person had spoken earns it nothing.
  const unprompted = statements.filter((each) => each === opening || each.first !== 'human');
  return {
    first: opening.first,
    isEcho: opening.first === 'human' && passed.some(sawCodeOf(history.pull, comment)),
    severities: unprompted.map(({ severity }) => severity),
  };
}

function isTooLow(agent: Severity, person: Severity): boolean {
  if (agent === 'unknown' || person === 'unknown') return false;
  return SEVERITIES.indexOf(agent) - SEVERITIES.indexOf(person) >= LEVELS_TOO_LOW;
}

function matched(raisings: Raising[]): Score {
  return { result: 'matched', first: earliest(raisings.map(({ first }) => first)), remark: null };
}

function gap(result: GapKind, remark: string | null): Score {
  return { result, first: 'unknown', remark };
}
