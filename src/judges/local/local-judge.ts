import { codeVersions } from '../../util/code-versions.js';
import type { Judge } from '../judge.js';
import { compare } from './compare.js';
import { readRetro } from './retro.js';
import { FITTED_WEIGHTS, type Weights } from './weights.js';

/** The default judge. It needs no key and no network, so no comment leaves the machine. */
export function createLocalJudge(): Judge {
  return localJudgeWith(FITTED_WEIGHTS);
}

export function localJudgeWith(weights: Weights): Judge {
  return {
    identity: { name: 'local', model: null, version: codeVersions().localJudge },
    compare: async (evidence) => compare(evidence, weights),
    readRetro: async (evidence) => readRetro(evidence),
  };
}
