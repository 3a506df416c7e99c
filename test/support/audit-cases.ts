// Invented PRs and a judge that makes no mistakes, so that a test of a rule tests only the rule.
import { answersIn } from '../../src/audit/answers/kept.js';
import { auditPull } from '../../src/audit/audit-pull.js';
import { buildAudit } from '../../src/audit/build-audit.js';
import { classifyPull } from '../../src/classify/classify-pull.js';
import { at, comment, commit, inline, review, sha } from './pull-files.js';
import { pullRecord } from './records.js';

export const CUSTOM_AGENTS = [
  { id: 'alpha', logins: ['alpha[bot]'] },
  { id: 'beta', logins: ['beta[bot]'] },
];

/** A text names its problem in braces: `{leak}`, `{leak:high}` with a severity, `{leak?}` if unsure. */
function tagOf(text) {
  const [, name, severity = 'unknown', doubt] = /\{([\w-]+)(?::(\w+))?(\?)?\}/.exec(text) ?? [];
  return { name, severity, doubt };
}

function labelsOf({ id, text }, { comments, answered = [], agent_findings }) {
  const { name, severity, doubt } = tagOf(text);
  const same = (others) => others.filter((other) => name && tagOf(other.text).name === name);
  const ids = same(agent_findings).map((finding) => finding.id);
  const first = same([...answered, ...comments])[0]?.id ?? id;
  const yes = doubt ? 'unclear' : 'yes';
  return {
    id,
    finding: { answer: name ? 'yes' : 'no', confidence: 0.9, reason: 'By its tag.' },
    repeats: first === id ? null : first,
    match: { answer: ids.length ? yes : 'no', confidence: doubt ? 0.5 : 0.8, reason: 'Tags.', ids },
    severity,
    area: 'correctness',
    diagnostic_category: 'missing-context',
  };
}

/** Each item of a list is a point of its own. */
function pointsOf(comment, evidence) {
  const points = comment.text.split('\n').filter((line) => line.startsWith('- '));
  if (points.length < 2) return labelsOf(comment, evidence);
  const [first, ...further_points] = points.map((line) => {
    const { id: _, ...labels } = labelsOf({ ...comment, text: line }, evidence);
    return { ...labels, text: line.slice(2) };
  });
  return { id: comment.id, ...first, further_points };
}

export function compareByTags(evidence) {
  const findings = evidence.agent_findings;
  const shared = findings.flatMap((a, index) =>
    findings
      .slice(index + 1)
      .filter((b) => a.agent !== b.agent && tagOf(a.text).name === tagOf(b.text).name)
      .map((b) => [a.id, b.id]),
  );
  return { comments: evidence.comments.map((each) => pointsOf(each, evidence)), shared };
}

/** A retro claims a gap by saying `missed {leak}`. */
export function readRetroByTags({ retros, findings }) {
  const claimed = [...retros.join().matchAll(/missed \{([\w-]+)\}/g)].map(([, name]) => name);
  const named = findings.filter(({ text }) => claimed.includes(tagOf(text).name));
  return {
    named_gaps: named.map(({ id }) => id),
    claims_other_gap: named.length < claimed.length,
    confidence: 0.7,
    reason: 'By its tags.',
  };
}

/** What it was asked is kept in `asked`. */
export function tagJudge(identity = {}) {
  const asked = [];
  const recorded = (answer) => async (evidence) => {
    asked.push(evidence);
    return answer(evidence);
  };
  return {
    identity: { name: 'local', model: null, version: 'tags', ...identity },
    compare: recorded(compareByTags),
    readRetro: recorded(readRetroByTags),
    asked,
  };
}

/** The lists of a PR file from posts in any order. Its commits are 1, 2 and 3. */
export function partsOf(posts, more = {}) {
  const of = (prefix) => posts.flat().filter(({ node_id }) => node_id.startsWith(`${prefix}_`));
  return {
    reviews: of('PRR'),
    review_comments: of('PRRC'),
    issue_comments: of('IC'),
    commits: [1, 2, 3].map((digit) => commit(sha(digit))),
    ...more,
    pull: { head: { sha: sha(3), ref: 'paging' }, ...more.pull },
  };
}

export function classified(posts, more) {
  const settings = { customAgents: CUSTOM_AGENTS, ignoreLogins: [] };
  return classifyPull(pullRecord(partsOf(posts, more)), settings);
}

export async function auditOf(posts, { agents = [], corrections = {}, judge = tagJudge() } = {}) {
  const pull = Array.isArray(posts) ? classified(posts) : posts;
  const job = { pull, corrections: new Map(Object.entries(corrections)), inputs: {} };
  return buildAudit(job, answersIn(await auditPull(job, judge), pull, {}), agents);
}

let lastLine = 100;

/** An inline comment on code of its own, unless `more` says otherwise. */
export function says(login, text, { on = 1, minute = 30, ...more } = {}) {
  lastLine += 50;
  const line = lastLine;
  const diff_hunk = `@@ -1,0 +${line},1 @@\n+const page${line} = loadPage(${line});`;
  return inline(login, text, {
    commit_id: sha(on),
    created_at: at(minute),
    line,
    diff_hunk,
    ...more,
  });
}

export const person = (text, when) => says('reviewer-a', text, when);

/** A review by an in-house bot, with one inline comment for each text. */
export function botReview(id, texts, { on = 1, minute = 10, ...more } = {}) {
  const body = texts.length > 0 ? '' : 'No issues found.';
  const head = review(`${id}[bot]`, body, { commit_id: sha(on), submitted_at: at(minute) });
  const own = { on, minute, pull_request_review_id: head.id, ...more };
  return [head, ...texts.map((text) => says(`${id}[bot]`, text, own))];
}

export const FULLSEND = 'fullsend-ai-review[bot]';

/** One run of fullsend's. `findings` is like `{ High: 'text' }`. */
export function runText(on, findings = {}) {
  const sections = Object.entries(findings).map(
    ([level, text]) => `#### ${level}\n\n- **[logic]** \`src/pager.ts:41\` — ${text}`,
  );
  const body = sections.length
    ? `## Review\n\n### Findings\n\n${sections.join('\n\n')}`
    : 'Looks good to me';
  return `<!-- **Head SHA:** ${sha(on)} -->\n${body}`;
}

/** fullsend's sticky, from its runs oldest first. */
export function sticky(runs, { from = 10, to = from } = {}) {
  const [current, ...earlier] = runs.toReversed();
  const history = earlier.map(
    (run) =>
      `\n\n<details>\n<summary>Previous run</summary>\n\n<!-- sticky:history-start -->\n${run}\n<!-- sticky:history-end -->\n\n</details>`,
  );
  const body = `<!-- fullsend:review-agent -->\n${current}${history.join('')}`;
  return comment(FULLSEND, body, { created_at: at(from), updated_at: at(to) });
}

export function verdict(state, on, minute = 11) {
  const body = state === 'APPROVED' ? '' : 'See the review comment above for full details.';
  return review(FULLSEND, body, { state, commit_id: sha(on), submitted_at: at(minute) });
}

export const retro = (text) => comment('fullsend-ai-retro[bot]', text, { created_at: at(700) });
export const idOf = (inlineComment) => `discussion_r${inlineComment.id}`;
