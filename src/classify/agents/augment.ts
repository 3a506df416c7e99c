import { cleanText } from '../../text/markdown/clean-text.js';
import type { Clutter } from '../../text/markdown/clutter.js';
import { hidden, says } from './common/body.js';
import { defineAdapter } from './common/define-adapter.js';
import { grade, WORD_SCALE } from './common/labels.js';
import { bare, byHeadline } from './common/readings.js';

const SEVERITY = /^severity: (\w+)$/;
const COUNT = /^(?:review completed\. )?(no|\d+) suggestions? (?:posted|at this time)/;

const clutter: Clutter = {
  folds: /^other locations/,
  lines: new RegExp(`${SEVERITY.source}|^comment \\S+ to trigger a new review`),
};

export const augment = defineAdapter({
  id: 'augment',
  name: 'Augment',
  logins: ['augmentcode'],
  markers: ['<!-- augment-pr-summary -->', '[![Fix This in Augment]'],
  clutter,
  readInline: (body) => [
    { text: cleanText(body, clutter), severity: grade(WORD_SCALE, says(body, SEVERITY)?.[1]) },
  ],
  readTopLevel: (body) =>
    hidden(body, /^augment-pr-summary$/) ? bare('summary') : byHeadline(body, COUNT),
});
