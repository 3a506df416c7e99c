import { comment, inline } from '../sample.js';

const finding = (name) =>
  `It never ends.\n\n*Spotted by [${name}](https://example.com)*<i class='graphite__hidden'><br /><br />Is this helpful? React 👍 or 👎.</i>`;
const loop = { text: 'It never ends.', severity: 'unknown' };

export default [
  inline('signed Diamond', finding('Diamond'), [loop]),
  inline('signed Graphite', finding('Graphite'), [loop]),
  comment('the merge queue', '## How to use the Graphite Merge Queue', 'noise'),
];
