// Everything on these pages is built from elements and text nodes, so a comment never becomes markup.

/** With one of these, a comment could show itself, or our words after it, back to front. */
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g;

/** `element('a', { href }, 'text')`. Attributes and children that are false or null are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  const shown = children.flat(2).filter((child) => child !== false && child != null);
  node.replaceChildren(...shown.map((child) => child.replace?.(REORDERING, '') ?? child));
  return node;
}

/** Anything but a web address gives the text alone. */
export function link(url, text) {
  if (!/^https?:\/\//i.test(url)) return text;
  return element('a', { href: url, target: '_blank', rel: 'noreferrer' }, text);
}

/** The start of a comment on one line, without the marks of bold text and code. */
export function excerpt(text, length = 70) {
  const characters = [
    ...text
      .replace(/\*\*(?=[\w[])|(?<=[\w\].:])\*\*|`/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return characters.slice(0, length).join('') + (characters.length > length ? '…' : '');
}

export function placeOf({ path, line }) {
  if (!path) return 'the whole pull request';
  return line ? `${path}:${line}` : path;
}

const SPEAKERS = {
  'pr-author': 'The author',
  'same-reviewer': 'The same reviewer',
  'other-reviewer': 'Another reviewer',
  agent: 'A bot',
};
const LINES_OF_CODE = 8;

/** A reviewer's comment, under its code and within its thread. */
export function commentView({ text, diff_hunk, before, after, ...place }) {
  const turn = ({ speaker, text: said }) =>
    element(
      'p',
      { class: 'open-turn' },
      element('b', {}, `${SPEAKERS[speaker]}: `),
      excerpt(said, 600),
    );
  const code = diff_hunk?.split('\n').slice(-LINES_OF_CODE).join('\n');
  return [
    element('p', { class: 'open-quiet' }, `On ${placeOf(place)}`),
    code ? element('pre', { class: 'open-code' }, code) : null,
    before.map(turn),
    element('p', { class: 'open-words' }, text),
    after.map(turn),
  ];
}

/** The bots' findings, those nearest to a comment first. That order is no judge's. */
export function nearestFirst(findings, { path, line }) {
  const distance = (finding) =>
    path && finding.path === path ? Math.abs((finding.line ?? 0) - (line ?? 0)) : Number.MAX_VALUE;
  return findings.toSorted((a, b) => distance(a) - distance(b));
}

export function botFindingsView(findings, isNamed = () => false) {
  if (findings.length === 0)
    return element('p', {}, 'The bots raised nothing on this pull request.');
  const item = (finding) =>
    element(
      'li',
      { class: isNamed(finding) && 'open-named' },
      element('b', {}, finding.agent),
      element('span', { class: 'open-quiet' }, ` on ${placeOf(finding)}`),
      isNamed(finding) && element('b', {}, ' · the judge’s candidate'),
      element('p', { class: 'open-plain' }, finding.text),
    );
  return element('ul', { class: 'open-findings' }, findings.map(item));
}
