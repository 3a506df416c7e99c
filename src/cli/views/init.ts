import { agentName, describeNotice } from '../../classify/classify-pull.js';
import { describePresets } from '../../judges/program/locate.js';
import type { InitResult } from '../../pipeline/init/init.js';
import type { BotSurvey } from '../../pipeline/init/survey-bots.js';
import { counted } from '../../util/text.js';
import type { SharedFlags } from '../options.js';
import { nextStep } from './phrases.js';

export function initView(result: InitResult, flags: SharedFlags): string[] {
  const { file, written, repos, org, agents, survey } = result;
  const audited = agents.length
    ? `Audits cover ${agents.join(', ')}. When another bot joins, add it to "agents".`
    : 'Audits cover every known review bot.';
  return [
    `Repositories: ${[...repos, ...(org ? [`those of ${org}`] : [])].join(', ')}`,
    ...(survey ? surveyLines(survey) : ['Under --offline, no review bots were looked for.']),
    '',
    written ? `Wrote ${file}` : `Left ${file} as it is. Edit it, or delete it to start again.`,
    audited,
    describePresets(result.judges),
    nextStep('report --since "4 weeks"', flags),
  ];
}

function surveyLines({ pulls, agents, notices }: BotSurvey): string[] {
  const latest = `the latest ${counted(pulls, 'closed PR')}`;
  return [
    agents.length > 0 ? `Review bots on ${latest}:` : `No known review bot ran on ${latest}.`,
    ...agents.map(({ id, pulls: count }) => `  ${agentName(id)} (${id}): ${counted(count, 'PR')}`),
    ...notices.map((notice) => `${describeNotice(notice)} See ${notice.url}`),
  ];
}
