import type { AgentAdapter } from './adapter.js';
import { generalAdapter } from './general.js';

export const fullsend: AgentAdapter = {
  ...generalAdapter('fullsend', 'fullsend'),
  logins: ['fullsend-ai-review'],
  givesVerdicts: true,
};
