import { describe, expect, it } from 'vitest';
import {
  auditOf,
  botReview,
  person,
  retro,
  runText,
  sticky,
  tagJudge,
} from '../../support/audit-cases.js';

const caught = sticky([runText(1, { Low: 'Leaks {leak}' })]);
const [gap, match] = [person('{race}'), person('{leak}')];
const silent = retro('The run was cheap and quick.');
const claims = (name) => retro(`The review agent missed {${name}}.`);

describe('retro agreement', () => {
  it.each([
    ['no_retro', 'no retro', [caught, gap]],
    ['agrees', 'a gap that it names', [caught, gap, claims('race')]],
    ['agrees', 'no gap and no claim', [caught, match, silent]],
    ['agrees', 'a gap that one of two retros names', [caught, gap, claims('race'), silent]],
    ['retro_missed_gap', 'silence about a gap', [caught, gap, silent]],
    ['retro_missed_gap', 'silence about an under-rating', [caught, person('{leak:high}'), silent]],
    ['retro_missed_gap', 'one of two gaps', [caught, gap, person('{typo}'), claims('race')]],
    ['retro_missed_gap', 'silence and an overstatement', [caught, gap, match, claims('leak')]],
    ['retro_overstated_gap', 'a claim on a match', [caught, match, claims('leak')]],
    ['retro_overstated_gap', 'a claim on nothing', [caught, claims('typo')]],
    ['agrees', 'silence about not-seen', [caught, person('{race}', { on: 2 }), silent]],
    ['agrees', 'a claim on not-seen', [caught, person('{race}', { on: 2 }), claims('race')]],
    ['agrees', 'a claim where no bot ran', [gap, claims('race')]],
    ['agrees', 'silence about an unclear gap', [caught, person('{leak?}'), silent]],
    [
      'agrees',
      'a miss that another bot made good',
      [caught, botReview('alpha', ['{race}']), gap, claims('race')],
    ],
  ])('is %s with %s', async (agreement, _, posts) => {
    expect((await auditOf(posts)).retro_agreement).toBe(agreement);
  });

  it('is no_retro when the audit is of another bot', async () => {
    const posts = [caught, botReview('alpha', []), gap, silent];
    const audit = await auditOf(posts, { agents: ['alpha'] });
    expect(audit).toMatchObject({ retro_agreement: 'no_retro', retro: null });
  });

  it('shows the judge the retro only after the comparison, which it does not change', async () => {
    const judge = tagJudge();
    const audit = await auditOf([caught, match, claims('leak')], { judge });
    expect(judge.asked.map((each) => JSON.stringify(each).includes('missed'))).toEqual([
      false,
      true,
    ]);
    expect(audit.matched).toEqual((await auditOf([caught, match])).matched);
  });
});
