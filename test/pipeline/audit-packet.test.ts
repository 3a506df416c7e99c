import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { INSTRUCTIONS_VERSION } from '../../src/judges/model/instructions.js';
import { pendingPulls } from '../../src/pipeline/audit/audit.js';
import { auditWithAnswers, packetFor } from '../../src/pipeline/audit/packet.js';
import {
  botReview,
  compareByTags,
  person,
  readRetroByTags,
  retro,
  runText,
  sticky,
  tagJudge,
} from '../support/audit-cases.js';
import { FIRST_PULL, statuses, workspaceWith } from '../support/audit-workspace.js';

const posts = [sticky([runText(1, { Low: 'Leaks {leak}' })]), person('{leak}'), person('{race}')];

async function agentAt(pulls) {
  const workspace = await workspaceWith(pulls);
  const packet = (stage = 'comparison') => packetFor(workspace.context(), FIRST_PULL, stage);
  return {
    ...workspace,
    packet,
    pending: async () => (await workspace.withKeys(pendingPulls)).map(({ number }) => number),
    async answer(stage) {
      const { packet: id, evidence } = await packet(stage);
      return { packet: id, ...(evidence.retros ? readRetroByTags : compareByTags)(evidence) };
    },
    async submit(answers, ref = FIRST_PULL) {
      workspace.write({ 'answers.json': answers });
      return (await auditWithAnswers(workspace.context(), ref, 'answers.json')).audit;
    },
  };
}

describe("a coding agent's answers", () => {
  it('fit the printed schema, give the audit that any judge would, and then stand', async () => {
    const agent = await agentAt([posts, posts]);
    const [{ audit: usual }] = await agent.audit({ judge: tagJudge() });
    const answers = { ...(await agent.answer()), model: 'large' };
    const printed = z.fromJSONSchema((await agent.packet()).answer_schema);
    expect(
      [answers, { ...answers, comments: [{}] }].map((each) => printed.safeParse(each).success),
    ).toEqual([true, false]);

    const judge = { name: 'agent', model: 'large', version: INSTRUCTIONS_VERSION };
    const credited = JSON.stringify(usual)
      .replaceAll(
        '"name":"local","model":null,"version":"tags"',
        JSON.stringify(judge).slice(1, -1),
      )
      .replaceAll('"judge":"local"', '"judge":"agent"');
    expect(await agent.submit(answers)).toEqual(JSON.parse(credited));
    expect(statuses(await agent.audit())).toEqual(['reused', 'fresh']);
    expect(await agent.pending()).toEqual([2]);
  });

  it('need say no more of what is no finding, and no match where no bot found anything', async () => {
    const agent = await agentAt([[botReview('alpha', []), person('{leak}'), person('Thanks!')]]);
    const {
      comments: [{ match: _, ...leak }, { id, finding }],
      ...rest
    } = await agent.answer();
    expect(await agent.submit({ ...rest, comments: [leak, { id, finding }] })).toMatchObject({
      gaps: [{ kind: 'missed', diagnostic_category: 'missing-context' }],
      non_findings: [{ text: 'Thanks!' }],
    });
  });

  it('read like clean ones from UTF-16, in a code fence and in another letter case', async () => {
    const agent = await agentAt([posts]);
    const text = JSON.stringify(await agent.answer()).replaceAll('"yes"', '"Yes"');
    const audit = await agent.submit(
      Buffer.from(`\ufeff\`\`\`json\r\n${text}\r\n\`\`\`\r\n`, 'utf16le'),
    );
    expect(audit.matched).toHaveLength(1);
  });

  it.each([
    [({ comments }) => comments.pop(), /"discussion_r\d+" has no answer/],
    [({ comments }) => comments.push(comments[0]), /is answered twice/],
    [({ comments }) => comments[0].match.ids.push('a9'), /"a9" is not one of the agent findings/],
    [({ shared }) => shared.push(['a8', 'a9']), /"a8" is not one of the agent findings/],
    [({ comments }) => Object.assign(comments[0], { repeats: comments[1].id }), /not an earlier/],
    [({ comments }) => Object.assign(comments[0].match, { confidence: 90 }), /match\.confidence/],
    [({ comments }) => delete comments[0].match, /is a finding, so it needs "match"/],
    [({ comments }) => delete comments[0].area, /is a finding, so it needs "area"/],
    [(answers) => Object.assign(answers, { sharde: [] }), /Did you mean "shared"/],
  ])('are refused when spoilt, and write nothing: %#', async (spoil, message) => {
    const agent = await agentAt([posts]);
    const answers = await agent.answer();
    spoil(answers);
    await expect(agent.submit(answers)).rejects.toThrow(message);
    expect(statuses(await agent.audit({ existingOnly: true }))).toEqual(['missing']);
  });

  it('are refused for another PR, and once the PR has changed', async () => {
    const agent = await agentAt([posts, posts]);
    const [answers, stale] = [await agent.answer(), { code: 'stale-packet' }];
    await expect(agent.submit(answers, { ...FIRST_PULL, number: 2 })).rejects.toMatchObject(stale);
    await agent.load([[...posts, person('{typo}')]]);
    await expect(agent.submit(answers)).rejects.toMatchObject(stale);
  });

  it('come before the retro is shown', async () => {
    const agent = await agentAt([[...posts, retro('The agent missed {race}. Hindsight.')]]);
    expect(JSON.stringify(await agent.packet())).not.toContain('Hindsight');
    await agent.audit();
    await expect(agent.packet('retro')).rejects.toMatchObject({ code: 'comparison-first' });

    const halfway = await agent.submit(await agent.answer());
    expect(halfway.notes).toEqual(['The retro was read by the local judge.']);
    expect(await agent.pending()).toEqual([1]);

    const reading = await agent.answer('retro');
    await expect(agent.submit({ ...reading, named_gaps: ['c9'] })).rejects.toThrow('"c9" is not');
    expect(await agent.submit(reading)).toMatchObject({ retro_agreement: 'agrees', notes: [] });
    expect(await agent.pending()).toEqual([]);
  });
});
