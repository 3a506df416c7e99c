import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { rowsOf, UNSEEN } from '../../../bench/judge/rows.js';
import { judgeAccuracy } from '../../../src/judges/accuracy.js';
import { createLocalJudge } from '../../../src/judges/local/local-judge.js';
import MEASURED from '../../../src/judges/local/measured.json' with { type: 'json' };
import { codeVersions, versionsIn } from '../../../src/util/code-versions.js';
import { packagePath } from '../../../src/util/package-files.js';
import { judged, labelsOf, NO_PLACE, raised, said, turn } from '../../support/judge-evidence.js';
import { scratchDir } from '../../support/scratch.js';

const { identity } = createLocalJudge();

describe('the figures that reports quote', () => {
  it('were measured on this very judge; if not, run bench/judge-measure.ts', () => {
    const { localJudge, topics } = codeVersions();
    expect(MEASURED.versions).toEqual({ localJudge, topics });
  });

  const measuredJudge = { ...identity, version: MEASURED.versions.localJudge };

  it('come with intervals, and with what nobody has measured', () => {
    const { measured, unmeasured } = judgeAccuracy(measuredJudge, MEASURED.versions.topics);
    expect(measured[0].result).toMatch(/^balanced accuracy 0\.\d\d \(0\.\d\d to 0\.\d\d\)$/);
    expect(measured.map(({ judgement }) => judgement)).toContain('the topic of a finding');
    expect(unmeasured).toEqual(expect.arrayContaining(['severity', 'diagnostic category']));
    expect(unmeasured).not.toContain('area');
  });

  it.each([{ name: 'llm' }, { name: 'agent' }, { version: '0' }])('do not hold for %j', (other) => {
    const { measured, unmeasured } = judgeAccuracy({ ...measuredJudge, ...other });
    expect(measured).toEqual([]);
    expect(unmeasured).toContain('whether an agent raised the same problem');
  });

  it('lose only the topics when only their placement has changed', () => {
    const { measured, unmeasured } = judgeAccuracy(measuredJudge, '0');
    expect(unmeasured).toContain('the topic of a finding');
    expect(measured.map(({ judgement }) => judgement)).toContain('area');
  });
});

it('has versions that follow what can change an answer, and nothing else', () => {
  const root = scratchDir();
  for (const folder of ['src', 'taxonomy']) {
    cpSync(packagePath(folder), join(root, folder), { recursive: true });
  }
  let before = codeVersions();
  const changedBy = (file, edit) => {
    writeFileSync(join(root, file), edit(readFileSync(join(root, file), 'utf8')));
    const [was, now] = [before, versionsIn(root)];
    before = now;
    return ['localJudge', 'topics'].filter((key) => was[key] !== now[key]);
  };
  const wrecked = (weights) => weights.replace(/: -?\d/, ': 99');
  const unused = '\n// A remark.\nexport function unheardOf() {}\n';
  expect(changedBy('src/util/text.ts', (code) => code + unused)).toEqual([]);
  expect(changedBy('src/judges/local/finding.ts', (code) => code.replaceAll('\n', '\r\n'))).toEqual(
    [],
  );
  expect(changedBy('src/judges/local/match-weights.json', wrecked)).toEqual(['localJudge']);
  expect(changedBy('src/text/english/reply-weights.json', wrecked)).toEqual(['localJudge']);
  expect(changedBy('src/text/english/act-phrases.ts', (code) => code.replace('lgtm', 'x'))).toEqual(
    ['localJudge'],
  );
  expect(changedBy('taxonomy/starter.yaml', (text) => `${text}\nmore: 1`)).toEqual(['topics']);
});

// These cases are invented and never fitted on, so the check needs no labelled corpus.
describe('the share of invented cases that it gets right', () => {
  async function shareRight(name, isRight) {
    const results = await Promise.all(rowsOf(UNSEEN, name).map(isRight));
    return results.filter(Boolean).length / results.length;
  }

  it('is at least 0.8 for findings in the conversation', async () => {
    const isRight = async ({ text, channel, expect }) =>
      ((await labelsOf(said(text, { ...NO_PLACE, channel }))).finding.answer !== 'no') === expect;
    expect(await shareRight('remarks', isRight)).toBeGreaterThanOrEqual(0.8);
  });

  it('is at least 0.8 for seriousness', async () => {
    const isRight = async ({ text, serious }) => (await labelsOf(said(text))).serious === serious;
    expect(await shareRight('findings', isRight)).toBeGreaterThanOrEqual(0.8);
  });

  it('is at least 0.8 for outcomes', async () => {
    const labels = {
      addressed: 'accepted',
      endorsed: 'accepted',
      disputed: 'rejected',
      unknown: 'neither',
    };
    const isRight = async ({ text, outcome }) => {
      const { outcomes } = await judged(
        [],
        [raised('It leaks.', { replies: [turn('pr-author', text)] })],
      );
      return labels[outcomes[0].outcome] === outcome;
    };
    expect(await shareRight('replies', isRight)).toBeGreaterThanOrEqual(0.8);
  });

  it('is at least 0.75 for matches', async () => {
    const isRight = async ({ agent, same, other }) => {
      const matches = async (text) =>
        (await labelsOf(said(text), [raised(agent)])).match.answer === 'yes';
      return [await matches(same), !(await matches(other))];
    };
    const results = (await Promise.all(rowsOf(UNSEEN, 'pairs').map(isRight))).flat();
    expect(results.filter(Boolean).length / results.length).toBeGreaterThanOrEqual(0.75);
  });
});
