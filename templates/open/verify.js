// The verifying queue: a person judges whole random PRs. No judge's answer is ever sent to this page.

import { choose, chooseMatches, chooseTopic } from './choose.js';
import {
  botFindingsView,
  commentView,
  element,
  excerpt,
  fill,
  link,
  nearestFirst,
} from './elements.js';
import { ask, inOrder, offer, remembered, save, say, startToolbar } from './toolbar.js';

const NO_TOPIC = { id: null, title: 'None of these' };
const queue = document.querySelector('#queue');

let sample;
let topics;
/** One for each comment of the PR, and one more for each further point that the person adds. */
let points = [];
let place = 0;
/** The states before each change to this PR, for undoing. */
let earlier = [];

const commentOf = ({ comment }) => sample.next.evidence.comments.find(({ id }) => id === comment);
const pointsIn = (comment) => points.filter((point) => point.comment === comment);
const wordsOf = (point) => point.text ?? commentOf(point).text;
const isFinding = ({ is }) => is === 'gap' || is === 'matched';
const isAnswered = ({ is, topic }) => is !== undefined && (is !== 'gap' || topic !== undefined);
const draft = () => remembered(`draft-${sample.next.digest}`, null);

function idOf(point) {
  const number = pointsIn(point.comment).indexOf(point) + 1;
  return number === 1 ? point.comment : `${point.comment}.${number}`;
}

async function load() {
  [sample, topics] = await Promise.all([ask('api/sample'), ask('api/topics')]);
  const blank = sample.next?.evidence.comments.map(({ id }) => ({ comment: id })) ?? [];
  points = (sample.next && draft().all()) ?? blank;
  earlier = [];
  place = Math.max(
    0,
    points.findIndex((point) => !isAnswered(point)),
  );
  show();
  if (place === 0) window.scrollTo(0, 0);
}

/** Answers are kept in the tab as they are given, so a reload or a failed save loses none. */
function change(edit, step = 0) {
  earlier.push(structuredClone({ points, place }));
  edit(points[place]);
  draft().set(points);
  say('');
  moveTo(place + step);
}

function answer(labels) {
  change((point) => {
    const { comment, text, serious } = point;
    points[place] = { comment, text, serious: isFinding(labels) && serious, ...labels };
  }, 1);
}

function takeBack() {
  ({ points, place } = earlier.pop());
  draft().set(points);
  show();
}

function moveTo(wanted) {
  place = Math.max(0, Math.min(points.length - 1, wanted));
  show();
}

async function markGap() {
  const topic = await chooseTopic([...topics, NO_TOPIC]);
  if (topic) answer({ is: 'gap', topic: topic.value });
}

async function markMatch() {
  const candidates = nearestFirst(sample.next.evidence.agent_findings, commentOf(points[place]));
  const matches = await chooseMatches(candidates);
  if (matches) answer({ is: 'matched', matches });
}

async function markRepeat() {
  const choices = points
    .slice(0, place)
    .filter(isFinding)
    .map((point) => ({ value: idOf(point), label: excerpt(wordsOf(point), 200) }));
  const chosen = await choose('Which earlier finding does it repeat?', choices);
  if (chosen) answer({ is: 'repeat', repeats: chosen.value });
}

/** A point is known by its words, so the person picks the sentence at which the next one begins. */
async function splitPoint() {
  const words = wordsOf(points[place]);
  const choices = sentencesOf(words)
    .slice(1)
    .map(({ index, segment }) => ({ value: index, label: excerpt(segment, 200) }));
  const chosen = await choose('Where does its next point begin?', choices);
  if (!chosen) return;
  change((point) => {
    point.text = words.slice(0, chosen.value).trim();
    points.splice(place + 1, 0, { comment: point.comment, text: words.slice(chosen.value).trim() });
  });
}

function sentencesOf(text) {
  const sentences = new Intl.Segmenter('en', { granularity: 'sentence' }).segment(text);
  // A list's "2." is not a sentence of its own.
  return [...sentences].filter(({ segment }) => /\p{L}/u.test(segment));
}

async function finish() {
  const open = points.findIndex((point) => !isAnswered(point) || repeatsNothing(point));
  if (open >= 0) {
    moveTo(open);
    return say('This one still needs an answer.');
  }
  const { evidence, digest } = sample.next;
  const comments = evidence.comments.map(({ id }) => ({
    id,
    points: pointsIn(id).map(({ comment: _, ...labels }) => labels),
  }));
  const body = { pr: evidence.pr, digest, comments };
  await save({
    path: 'api/verify',
    body,
    about: evidence.pr,
    label: `your answers for ${evidence.pr}.`,
  });
}

function repeatsNothing({ is, repeats }) {
  return is === 'repeat' && !points.some((point) => idOf(point) === repeats && isFinding(point));
}

function show() {
  if (!sample.next) {
    fill(queue, endView());
    return offer(`${sample.done} of ${sample.of} pull requests read`, []);
  }
  const { url, evidence } = sample.next;
  const point = points[place];
  fill(
    queue,
    element(
      'p',
      { class: 'open-quiet' },
      'These pull requests were drawn at random, and the judge’s answers are hidden. ',
      'A finding asks for a change or names a defect. It is a match if a bot raised the same problem, and otherwise a gap. ',
      'It is serious if, left as it is, it would harm users or callers: say so first.',
    ),
    element('h2', {}, link(url, evidence.pr), ` ${evidence.title}`),
    element(
      'div',
      { class: 'open-columns' },
      element('div', {}, evidence.comments.map(commentCard)),
      element(
        'section',
        { class: 'open-card open-beside', tabindex: 0, 'aria-label': 'What the bots raised' },
        element('h3', {}, 'What the bots raised'),
        botFindingsView(nearestFirst(evidence.agent_findings, commentOf(point))),
      ),
    ),
  );
  const current = queue.querySelector('[aria-current]');
  current.focus({ preventScroll: true });
  current.closest('section').scrollIntoView({ block: 'nearest' });
  const progress = `${points.filter(isAnswered).length} of ${points.length} answered`;
  offer(`Pull request ${sample.done + 1} of ${sample.of} · ${progress}`, actionsFor(point));
}

function actionsFor(point) {
  const toggle = () => change((own) => Object.assign(own, { serious: !own.serious }));
  const isLastPoint = pointsIn(point.comment).at(-1) === point;
  return [
    { key: 's', label: 'Serious', run: toggle, pressed: point.serious === true },
    { key: 'g', label: 'Gap', run: markGap },
    {
      key: 'm',
      label: 'Match',
      run: markMatch,
      disabled: sample.next.evidence.agent_findings.length === 0,
    },
    { key: 'n', label: 'No finding', run: () => answer({ is: 'no-finding' }) },
    { key: 't', label: 'Topic', run: markGap, disabled: point.is !== 'gap' },
    {
      key: 'r',
      label: 'Repeat',
      run: markRepeat,
      disabled: !points.slice(0, place).some(isFinding),
    },
    {
      key: 'p',
      label: 'Split',
      run: splitPoint,
      disabled: !isLastPoint || sentencesOf(wordsOf(point)).length < 2,
    },
    { key: 'k', label: 'Back', run: () => moveTo(place - 1), disabled: place === 0 },
    {
      key: 'j',
      label: 'Next',
      run: () => moveTo(place + 1),
      disabled: place === points.length - 1,
    },
    { key: 'Enter', label: 'Finish PR', run: finish },
    ...(earlier.length > 0 ? [{ key: 'z', label: 'Undo', run: takeBack }] : []),
  ];
}

function commentCard(comment, index, all) {
  const own = pointsIn(comment.id);
  const select = (point) => inOrder(() => point !== points[place] && moveTo(points.indexOf(point)));
  const pointView = (point) =>
    element(
      'p',
      {
        class: 'open-answer',
        tabindex: -1,
        'aria-current': point === points[place] && 'true',
        click: () => select(point),
      },
      own.length > 1 && element('span', { class: 'open-plain' }, point.text),
      element('b', {}, describe(point)),
    );
  return element(
    'section',
    { class: 'open-card', click: () => own.length === 1 && select(own[0]) },
    element('h3', {}, `Comment ${index + 1} of ${all.length}`),
    commentView(comment),
    own.map(pointView),
  );
}

function describe({ is, serious, topic, matches }) {
  const bots = sample.next.evidence.agent_findings.filter(({ id }) => matches?.includes(id));
  const words = {
    gap: `Gap · ${topics.find(({ id }) => id === topic)?.title ?? 'No topic'}`,
    matched: `Match · ${bots.map(({ agent, text }) => `${agent}: “${excerpt(text, 40)}”`).join(', ')}`,
    'no-finding': 'No finding',
    repeat: 'Repeats an earlier finding',
  };
  return `${words[is] ?? 'Not answered yet'}${serious ? ' · serious' : ''}`;
}

function endView() {
  if (sample.of === 0) {
    return element(
      'p',
      { class: 'open-card' },
      'There is nothing to verify: no pull request of the sample has both a bot’s review and a reviewer’s comment.',
    );
  }
  return element(
    'div',
    { class: 'open-card' },
    element(
      'p',
      {},
      'You have read the whole sample. ',
      element('a', { href: './' }, 'See the verified report'),
      '.',
    ),
    element(
      'p',
      {},
      'To write it to files, add ',
      element('code', {}, `--verify ${sample.percent} --judge person`),
      ' to ',
      element('code', {}, 'reviewgap report'),
      '.',
    ),
  );
}

startToolbar(load);
inOrder(load);
