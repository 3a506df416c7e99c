import { defineAdapter } from './common/define-adapter.js';
import { bare } from './common/readings.js';

export const graphite = defineAdapter({
  id: 'graphite',
  name: 'Graphite',
  logins: ['graphite-app'],
  markers: ["<i class='graphite__hidden'>"],
  clutter: { from: /^spotted by (?:diamond|graphite)\b/ },
  // Its issue comments are about the merge queue and stacks.
  readTopLevel: (_body, { channel }) => (channel === 'issue_comment' ? bare('noise') : undefined),
});
