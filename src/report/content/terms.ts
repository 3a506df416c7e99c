import { list, present, type ReportSection, section } from '../document.js';
import { rich, strong } from '../rich-text.js';
import type { ReportInput } from './citations.js';

/** The words that the first screen does without, before any section uses them. */
export function termsSection({ figures }: ReportInput): ReportSection {
  return section('terms', 'Reading the details', [
    list(
      present([
        rich`A ${strong('finding')} is one point of a review that asks for a change or names a defect. An ${strong('audit')} compares what people and bots found on one PR.`,
        rich`The ${strong('judge')} is the program, model or person that read the comments and labelled them. A gap is ${strong('unclear')} if the judge was not sure of it.`,
        rich`An audit is ${strong('conclusive')} if a bot reviewed the PR and a person other than its author raised something. If that person raised nothing, it is a ${strong('silent approval')}.`,
        figures.warnings.some(({ type }) => type === 'partial-prs') &&
          rich`A PR is ${strong('partial')} if it was imported without all of its comments.`,
        rich`The range beside a figure is its 95% interval. It allows for chance, and ${figures.verified?.too_few === false && 'unless it is marked verified, '}not for the judge's errors.`,
      ]),
    ),
  ]);
}
