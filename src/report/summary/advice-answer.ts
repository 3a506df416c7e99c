import type { Figures } from '../../mine/figures/figures.js';
import type { TopicFigures } from '../../mine/figures/gaps.js';
import { excerpt } from '../../util/text.js';
import { periodDays } from '../../workspace/period.js';
import { ACTIONS, FEWEST_TO_ADVISE } from '../content/advice.js';
import { leavesOutBots } from '../content/bot-words.js';
import { code, quote, type RichPart, rich } from '../rich-text.js';
import { type AnswerText, answered, unanswered } from './answer.js';
import { marginOver, standingOf, standingText } from './standings.js';

type Drafted = TopicFigures & { draft: NonNullable<TopicFigures['draft']> };

const ADVICE_LENGTH = 300;
const MOST_REPOS_TO_TYPE = 8;

/** It names only what `suggest` drafts, and of that only what rests on enough PRs. */
export function adviceAnswer(figures: Figures): AnswerText {
  const [first, ...others] = figures.topics
    .filter((topic): topic is Drafted => (topic.draft?.prs ?? 0) >= FEWEST_TO_ADVISE)
    .sort((a, b) => a.draft.rank - b.draft.rank);
  if (!first) {
    return unanswered(
      'Nothing yet.',
      `It takes clear misses of one kind on ${FEWEST_TO_ADVISE} PRs.`,
    );
  }
  const taught = [first, ...others].find(({ draft }) => draft.remedy === 'rule');
  const next = taught && taught !== first ? taught : others[0];
  return {
    ...answered(
      `${ACTIONS[first.draft.remedy]} for “${first.title}”.`,
      evidenceFor(figures, first),
      rich`The advice: “${quote(excerpt(first.draft.advice, ADVICE_LENGTH))}”`,
      next ? runnerUp(figures, first, next) : null,
    ),
    command: taught
      ? rich`To draft the rule for “${taught.title}”: ${suggestCommand(figures, `--topic ${taught.id}`)}`
      : rich`To list the comments behind the advice: ${suggestCommand(figures)}`,
  };
}

/** With no flags, `suggest` reads the last gather, which need not be what this report covers. */
function suggestCommand(figures: Figures, ...flags: string[]): RichPart {
  const { period, repos, other_repos = 0, agents } = figures.scope;
  const [first, last] = periodDays(period);
  const namesRepos = other_repos > 0 && repos.length <= MOST_REPOS_TO_TYPE;
  const words = [
    ...['reviewgap suggest', ...flags, `--since ${first} --until ${last}`],
    ...(namesRepos ? repos.map((repo) => `--repo ${repo}`) : []),
    ...(leavesOutBots(figures) ? agents.map((id) => `--agent ${id}`) : []),
  ];
  return code(words.join(' '));
}

function evidenceFor(figures: Figures, topic: Drafted): RichPart {
  const [all, grave] = [standingOf(figures, topic), standingOf(figures, topic, true)];
  if (grave.count === all.count)
    return rich`Serious gaps of this kind came up ${standingText(all)}.`;
  const serious = grave.count > 0 && rich`, with a serious one ${standingText(grave, all)}`;
  return rich`Such gaps came up ${standingText(all)}${serious}.`;
}

function runnerUp(figures: Figures, first: Drafted, next: Drafted): RichPart {
  const [ahead, behind] = [standingOf(figures, first), standingOf(figures, next)];
  const action = ACTIONS[next.draft.remedy].replace(/^A/, 'a');
  const advice = rich`${action} for “${next.title}”, which came up ${standingText(behind, ahead)}`;
  const graver = standingOf(figures, first, true).count - standingOf(figures, next, true).count;
  return Math.abs(marginOver(ahead, behind)) < 1 && graver <= 2
    ? rich`The case is about as strong for ${advice}.`
    : rich`Next is ${advice}.`;
}
