import { defineAdapter } from './common/define-adapter.js';
import { atCommit, byOpening, reviewSummary } from './common/readings.js';

const CHANGES_REQUESTED = /^(?:\W|:x:){0,12}Changes requested/m;
const COMMIT = /\b(?:Reviewed|review on) (?:everything up to )?([\da-f]{7,40}) in\b/;

export const ellipsis = defineAdapter({
  id: 'ellipsis',
  name: 'Ellipsis',
  logins: ['ellipsis-dev'],
  markers: ['<ellipsistime>'],
  // The fold holds drafts that were never posted, praise among them.
  clutter: {
    folds: /^(?:reviewed |more details)/,
    lines: /^(?:you can customize by changing|this comment was generated because it violated)/,
  },
  accountedFor: { folds: /^(?:reviewed |more details)/ },
  converses: true,
  readTopLevel(body) {
    const reading = CHANGES_REQUESTED.test(body.source)
      ? reviewSummary()
      : byOpening(body, { clean: /^(?::\+1: )?looks good to me!/ });
    return reading && atCommit(reading, COMMIT.exec(body.source)?.[1]);
  },
});
