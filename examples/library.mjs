// Reports on a folder of PR files, with an adapter for an in-house bot and a judge of its own.
// Usage: node examples/library.mjs PR_FOLDER WORKSPACE
import { audit, gather, mine, render } from 'reviewgap';

/** @type {import('reviewgap').AgentAdapter} */
const houseBot = {
  id: 'house',
  name: 'House reviewer',
  logins: ['house-review'],
  read({ body }) {
    if (body.trim() === 'All clear.') return { kind: 'clean', findings: [] };
    const problems = body.match(/(?<=^PROBLEM: ).+/gm);
    // What it cannot read is never a clean review.
    if (!problems) return { kind: 'unparsed', findings: [] };
    return { kind: 'findings', findings: problems.map((text) => ({ text, severity: 'unknown' })) };
  },
};

/** @type {import('reviewgap').Judge} */
const sameWordsJudge = {
  identity: { name: 'same-words', model: null, version: '1' },
  async compare({ comments, agent_findings }) {
    /** @type {import('reviewgap').Comparison['comments']} */
    const labels = comments.map(({ id, text }) => {
      const ids = agent_findings.filter((each) => each.text === text).map((each) => each.id);
      return {
        id,
        finding: { answer: 'yes', confidence: 0.5, reason: 'Every comment counts.' },
        match: { answer: ids.length > 0 ? 'yes' : 'no', ids, confidence: 0.5, reason: 'By text.' },
        repeats: null,
        severity: 'unknown',
        area: 'correctness',
        diagnostic_category: 'missing-skill-guidance',
      };
    });
    return { comments: labels, shared: [] };
  },
  async readRetro() {
    return { named_gaps: [], claims_other_gap: false, confidence: 0, reason: 'Not read.' };
  },
};

const [from, dir] = process.argv.slice(2);
const workspace = { dir, offline: true, adapters: [houseBot] };

const { listed } = await gather({ ...workspace, from });
const figures = await mine({ ...workspace, sample: 100 });
console.log(render(figures, 'markdown'));

const [first] = figures.findings.items;
if (first) {
  const second = await audit(first.pr, { ...workspace, judge: sameWordsJudge });
  console.log(
    `Of ${listed} PRs, ${second.pr} has ${second.gaps.length} gaps by ${second.judge.name}.`,
  );
}
