import { chooseMatches, chooseTopic } from './choose.js';
import { excerpt, nearestFirst } from './elements.js';
import { ask, save } from './toolbar.js';

let topics;

export async function loadFinding(id) {
  topics ??= await ask('api/topics');
  return ask(`api/finding?id=${encodeURIComponent(id)}`);
}

/** The buttons that correct a finding, as `loadFinding` gives it. */
export function correctionsOf(finding) {
  const { id, is, serious, text } = finding;
  const mark = (change, words) =>
    save({
      path: 'api/correct',
      body: { id, ...change },
      about: `${id} ${Object.keys(change)[0]}`,
      label: `“${excerpt(text, 50)}” ${words}.`,
    });
  if (finding.side === 'bot') {
    return [
      { key: 'u', label: 'Useful', run: () => mark({ is: 'useful' }, 'is useful') },
      { key: 'w', label: 'Wrong', run: () => mark({ is: 'wrong' }, 'is wrong') },
    ];
  }

  async function match() {
    const matches = await matchesOf(finding);
    if (matches) await mark({ is: 'matched', matches }, 'was raised by a bot too');
  }
  async function placeInTopic() {
    const topic = await chooseTopic(topics);
    if (topic) await mark({ topic: topic.value }, `is about “${topic.label}”`);
  }
  return [
    { key: 'g', label: 'Gap', run: () => mark({ is: 'gap' }, 'is a gap') },
    { key: 'm', label: 'Match', run: match, disabled: finding.candidates.length === 0 },
    { key: 'n', label: 'No finding', run: () => mark({ is: 'no-finding' }, 'is no finding') },
    {
      key: 's',
      label: 'Serious',
      pressed: serious,
      disabled: is === 'no-finding',
      run: () => mark({ serious: !serious }, serious ? 'is not serious' : 'is serious'),
    },
    { key: 't', label: 'Topic', run: placeInTopic, disabled: is !== 'gap' },
  ];
}

/** One key confirms the judge's match, or its only candidate. On a settled match it asks again. */
function matchesOf({ is, confidence, matches, candidates, comment }) {
  const isSettled = is === 'matched' && confidence === 1;
  const isProposed = is === 'matched' || matches.length === 1;
  if (isProposed && !isSettled) return matches.map(({ id }) => id);
  return chooseMatches(nearestFirst(candidates, comment));
}
