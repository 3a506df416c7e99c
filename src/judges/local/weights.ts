import type { AreaWeights } from '../../text/english/area.js';
import area from '../../text/english/area-weights.json' with { type: 'json' };
import finding from '../../text/english/finding-weights.json' with { type: 'json' };
import type { ReplyWeights } from '../../text/english/replies.js';
import reply from '../../text/english/reply-weights.json' with { type: 'json' };
import serious from '../../text/english/serious-weights.json' with { type: 'json' };
import type { Features } from '../../util/logistic.js';
import match from './match-weights.json' with { type: 'json' };

/** All that is fitted to data. A benchmark passes weights that never saw the repository in hand. */
export interface Weights {
  finding: Features;
  serious: Features;
  reply: ReplyWeights;
  match: Features;
  area: AreaWeights;
}

export const FITTED_WEIGHTS: Weights = { finding, serious, reply, match, area };
