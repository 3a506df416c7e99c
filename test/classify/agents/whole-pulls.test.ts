import { describe, expect, it } from 'vitest';
import { classifyPull } from '../../../src/classify/classify-pull.js';
import { defaultConfig } from '../../../src/workspace/config.js';
import { account, at, comment, inline, review, sha } from '../../support/pull-files.js';
import { pullRecord } from '../../support/records.js';
import { COMMIT, fold, loadSamples, OTHER_COMMIT, paragraphs } from './sample.js';

const SAMPLES = await loadSamples();
const bodyOf = (id, name) => SAMPLES.get(id).find((sample) => sample.name === name).post.body;
const classify = (parts) => classifyPull(pullRecord(parts), defaultConfig());
const statesOf = ({ runs }) => runs.map(({ state }) => state);
const threadOf = (parent, login, body, more) =>
  inline(login, body, { pull_request_review_id: parent.id, ...more });

const COPILOT = 'copilot-pull-request-reviewer[bot]';
const CODERABBIT = 'coderabbitai[bot]';
const GEMINI = 'gemini-code-assist[bot]';
const GREPTILE = 'greptile-apps[bot]';
const QODO = 'qodo-code-review[bot]';
const LATER = { commit_id: sha(2), submitted_at: at(60) };

describe('what adapters read, over a whole PR', () => {
  it("grades Copilot's thread from the list in its overview", () => {
    const overview = review(COPILOT, bodyOf('copilot', 'open threads, which it grades'));
    const thread = threadOf(overview, 'Copilot', 'It never ends.', { id: 5000000001 });
    const pull = classify({ reviews: [overview], review_comments: [thread] });
    expect(pull.agent_findings).toMatchObject([{ agent: 'copilot', severity: 'high' }]);
  });

  it("counts Copilot's suppressed comments once, though each review repeats them", () => {
    const body = bodyOf('copilot', 'three suppressed comments under "no new comments"');
    const pull = classify({ reviews: [review(COPILOT, body), review(COPILOT, body, LATER)] });
    expect(pull.agent_findings).toHaveLength(3);
    expect(statesOf(pull)).toEqual(['findings', 'findings']);
  });

  it("merges CodeRabbit's reworded duplicate with the thread that it repeats", () => {
    const first = review(CODERABBIT, '**Actionable comments posted: 1**');
    const thread = threadOf(
      first,
      CODERABBIT,
      '_⚠️ Potential issue_\n\n**Stop the loop.**\n\nThe cursor is not advanced, so it loads the first page forever.',
    );
    const file = fold(
      'src/pager.ts (1)',
      '`12-12`: **Paging still hangs.**\n\nIt loads the first page forever, as the cursor stays put.',
    );
    const second = review(CODERABBIT, fold('♻️ Duplicate comments (1)', file), LATER);
    const pull = classify({ reviews: [first, second], review_comments: [thread] });
    expect(pull.agent_findings).toMatchObject([{ repeats: [expect.any(String)] }]);
  });

  it("keeps CodeRabbit's clean run under a later rate limit", () => {
    const body = bodyOf('coderabbit', 'a rate limit on top of a clean run');
    const pull = classify({ issue_comments: [comment(CODERABBIT, body)] });
    expect(statesOf(pull)).toEqual(['clean', 'skipped']);
  });

  it("merges Qodo's inline comment with its entry in the sticky", () => {
    const sticky = bodyOf('qodo', 'a sticky, graded by the last badge above each entry');
    const pull = classify({
      issue_comments: [comment(QODO, sticky)],
      review_comments: [inline(QODO, bodyOf('qodo', 'a graded finding'))],
    });
    const events = pull.agent_findings.map((finding) => finding.events.map(({ type }) => type));
    expect(events).toEqual([[], ['addressed'], ['disputed']]);
  });

  it("takes Gemini's review without threads as clean, but not its walkthrough", () => {
    const walkthrough = review(GEMINI, paragraphs('## Summary of Changes', 'Adds paging.'));
    const verdict = review(GEMINI, paragraphs('## Code Review', 'Adds paging.'));
    expect(statesOf(classify({ reviews: [walkthrough] }))).toEqual([]);
    expect(statesOf(classify({ reviews: [walkthrough, verdict] }))).toEqual(['clean']);
  });

  it("takes Greptile's summary as a clean run only on a commit where it opened no thread", () => {
    const body = bodyOf('greptile', 'a pass that shows only in the summary');
    const issue_comments = [comment(GREPTILE, body)];
    const withThreadOn = (commit_id) => {
      const wrapper = review(GREPTILE, '', { commit_id });
      const thread = threadOf(wrapper, GREPTILE, 'It never ends.', {
        original_commit_id: commit_id,
      });
      return statesOf(classify({ issue_comments, reviews: [wrapper], review_comments: [thread] }));
    };
    expect(statesOf(classify({ issue_comments }))).toEqual(['clean']);
    expect(withThreadOn(COMMIT)).toEqual(['findings']);
    expect(withThreadOn(OTHER_COMMIT).sort()).toEqual(['clean', 'findings']);
  });

  it('does not take a count whose comments are missing as clean', () => {
    const body = bodyOf('copilot', 'a count of inline comments');
    expect(statesOf(classify({ reviews: [review(COPILOT, body)] }))).toEqual(['unparsed']);
  });

  it('gives notice of findings that are announced but not read', () => {
    const body = bodyOf('copilot', 'fewer suppressed comments than it counts');
    expect(classify({ reviews: [review(COPILOT, body)] }).notices).toMatchObject([
      { type: 'unparsed-layout', subject: 'copilot' },
    ]);
  });

  it('knows a self-hosted bot by its marker', () => {
    const guide = comment('github-actions[bot]', bodyOf('qodo', 'a guide'));
    const { agent_findings } = classify({ issue_comments: [guide] });
    expect(agent_findings.map(({ agent }) => agent)).toEqual(['qodo', 'qodo']);
  });
});

describe("Kilo's summary", () => {
  it('counts a row that repeats an inline comment once', () => {
    const kilo = 'kilo-code-bot[bot]';
    const text = '**WARNING:** Endless paging\n\nWith an empty list the cursor stays where it is.';
    const pull = classify({
      review_comments: [inline(kilo, text, { path: 'src/pager.ts', line: 41, original_line: 41 })],
      issue_comments: [comment(kilo, bodyOf('kilo', 'a graded table'))],
    });
    expect(pull.agent_findings).toMatchObject([{ agent: 'kilo', severity: 'medium' }]);
  });
});

describe('a review that requests changes', () => {
  it('is not clean, whatever its body says', () => {
    const body = bodyOf('copilot', 'no findings');
    const pull = classify({ reviews: [review(COPILOT, body, { state: 'CHANGES_REQUESTED' })] });
    expect(statesOf(pull)).toEqual(['unparsed']);
  });
});

describe('an app that reviews a PR that it opened', () => {
  const ownPull = (login, parts) => classify({ pull: { user: account(login) }, ...parts });

  it('states a finding in a graded thread, and none in a note on its change', () => {
    const claude = 'claude[bot]';
    const pull = ownPull(claude, {
      review_comments: [inline(claude, '🔴 It never ends.'), inline(claude, 'I moved this here.')],
    });
    expect(pull.items.map(({ kind }) => kind)).toEqual(['findings', 'reply']);
    expect(statesOf(pull)).toEqual(['findings']);
  });

  it('has its clean review counted too', () => {
    const devin = 'devin-ai-integration[bot]';
    const pull = ownPull(devin, {
      reviews: [review(devin, '## ✅ Devin Review: No Issues Found')],
      issue_comments: [comment(devin, 'Done: fixed the **[High]** finding.')],
    });
    expect(statesOf(pull)).toEqual(['clean']);
  });
});

describe("Codex's clean comment", () => {
  const body = bodyOf('codex', 'a clean run');

  it('is a run on the commit that it names, unless a person pasted it', () => {
    const runsBy = (login) => classify({ issue_comments: [comment(login, body)] }).runs;
    expect(runsBy('chatgpt-codex-connector[bot]')).toMatchObject([
      { state: 'clean', commit: 'c0ffee1222' },
    ]);
    expect(runsBy('mira')).toEqual([]);
  });
});
