// The first screen. It is for someone who will never open the manual, so it has no flag, id or
// term of art: `test/report/first-screen.test.ts` lists the words that it must do without.

import type { Figures } from '../../mine/figures/figures.js';
import { botWords } from '../content/bot-words.js';
import type { Summary } from '../document.js';
import { adviceAnswer } from './advice-answer.js';
import type { AnswerText } from './answer.js';
import { autonomyAnswer } from './autonomy-answer.js';
import { botsAnswer } from './bots-answer.js';
import { coverageAnswer } from './coverage-answer.js';
import { writeLead } from './lead.js';
import { writePanels } from './panels.js';
import { topicsAnswer } from './topics-answer.js';
import { trendAnswer } from './trend-answer.js';

/** A question leads to its evidence if that is among `sections`. */
export function writeSummary(figures: Figures, sections: string[]): Summary {
  const { isOne } = botWords(figures);
  const questions: [one: string, several: string, string, (figures: Figures) => AnswerText][] = [
    ['Did the bot run?', 'Did the bots run?', 'coverage', coverageAnswer],
    ['What does it keep missing?', 'What do they keep missing?', 'gaps', topicsAnswer],
    ['Is it getting better?', 'Are they getting better?', 'trend', trendAnswer],
    ['Is it worth keeping?', 'Which bot should we keep?', 'bots', botsAnswer],
    ['What do we teach it?', 'What do we teach them?', 'advice', adviceAnswer],
    ['Where can human review relax?', 'Where can human review relax?', 'autonomy', autonomyAnswer],
  ];
  const all = questions.map(([one, several, section, write]) => ({
    question: isOne ? one : several,
    section: sections.includes(section) ? section : null,
    ...write(figures),
  }));
  return {
    lead: writeLead(figures),
    answers: all.filter(({ isOpen }) => !isOpen),
    open: all.filter(({ isOpen }) => isOpen),
    panels: writePanels(figures),
  };
}
