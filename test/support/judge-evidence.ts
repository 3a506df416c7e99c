import { createLocalJudge } from '../../src/judges/local/local-judge.js';

const PLACE = { path: 'src/pager.ts', line: 40, start_line: null, diff_hunk: null };
export const NO_PLACE = { path: null, line: null };

/** A reviewer's inline comment, on the same line as every other unless `more` says otherwise. */
export function said(text, more = {}) {
  return {
    text,
    ...PLACE,
    channel: 'review_comment',
    review_state: null,
    before: [],
    after: [],
    ...more,
  };
}

export function raised(text, more = {}) {
  return { text, agent: 'bot-a', ...PLACE, ...more };
}

export function turn(speaker, text, id = null) {
  return { speaker, text, id };
}

/** The local judge's answers. The comments get the ids `c1`, `c2`, and the findings `f1`, `f2`. */
export function judged(comments, findings = []) {
  return createLocalJudge().compare({
    pr: 'acme/shop#1',
    title: 'Page through orders',
    files: [],
    comments: comments.map((comment, index) => ({ id: `c${index + 1}`, ...comment })),
    agent_findings: findings.map((finding, index) => ({ id: `f${index + 1}`, ...finding })),
  });
}

export async function labelsOf(comment, findings = []) {
  return (await judged([comment], findings)).comments[0];
}
