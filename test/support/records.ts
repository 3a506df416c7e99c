import { recordFromRest } from '../../src/github/record-from-rest.js';
import { restBundle } from '../../src/github/rest-schemas.js';
import { pullFile } from './pull-files.js';

/** The stored record of an invented PR; takes what `pullFile` takes. */
export function pullRecord(parts) {
  return recordFromRest(restBundle.parse(pullFile(parts)));
}
