import area from '../../text/english/area-weights.json' with { type: 'json' };
import finding from '../../text/english/finding-weights.json' with { type: 'json' };
import { codeVersions } from '../../util/code-versions.js';
import type { Judge } from '../judge.js';
import { compare, type Weights } from './compare.js';
import match from './match-weights.json' with { type: 'json' };
import { readRetro } from './retro.js';

/** The default judge. It needs no key and no network, so no comment leaves the machine. */
export function createLocalJudge(): Judge {
  return localJudgeWith({ finding, match, area });
}

export function localJudgeWith(weights: Weights): Judge {
  return {
    identity: { name: 'local', model: null, version: codeVersions().localJudge },
    compare: async (evidence) => compare(evidence, weights),
    readRetro: async (evidence) => readRetro(evidence),
  };
}
