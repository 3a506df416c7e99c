import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withTopic } from '../../src/taxonomy/edit-taxonomy.js';
import { fitsOf } from '../../src/taxonomy/fit.js';
import { placeInTopic, topicOfGap } from '../../src/taxonomy/place.js';
import {
  parseTaxonomy,
  readTaxonomyText,
  starterPath,
  starterTaxonomy,
} from '../../src/taxonomy/read-taxonomy.js';
import { signalNamesOf } from '../../src/taxonomy/signal-index.js';
import weights from '../../src/taxonomy/topic-weights.json' with { type: 'json' };
import { taxonomyOf } from '../support/taxonomy.js';

const starter = starterTaxonomy();
const own = parseTaxonomy(readTaxonomyText('taxonomy/taxonomy.yaml'), 'taxonomy.yaml');
const topicOf = (taxonomy, text, more = {}) =>
  placeInTopic(taxonomy, { text, path: null, ...more }).topic;
const suggestion = (text) => `\`\`\`suggestion\n${text}\n\`\`\``;

describe('the starter', () => {
  it.each([
    ['The comparison is backwards, so expired carts are kept.', 'logic-errors'],
    ['`customer` can be null for guest orders.', 'edge-cases'],
    ["We're ignoring the error from `flush()` here.", 'error-handling'],
    ['There is a race between the read and the increment.', 'concurrency'],
    ['A slow reply can overwrite a newer one. That race needs an abort.', 'concurrency'],
    ['The cursor is never closed on the early return.', 'resource-leaks'],
    ['This is open to SQL injection through `sort`.', 'untrusted-input'],
    ['Missing permission check on the export endpoint.', 'secrets-and-access'],
    ['Dropping this key breaks existing clients.', 'breaking-changes'],
    ['Could you add a test for a refund of zero?', 'missing-tests'],
    ['nit: rename to `pendingOrders`', 'naming'],
    ['We already have `formatPrice` for this.', 'duplication'],
    ['This hunk looks unrelated, please revert.', 'scope'],
    ['Needs a rebase, there are conflicts.', 'merge-readiness'],
    ['The lint job is failing, please take a look.', 'merge-readiness'],
    ['Hmm, the purple one then.', null],
    ['', null],
  ])('places "%s" in %s', (text, topic) => {
    expect(topicOf(starter, text)).toBe(topic);
  });

  it.each([
    ['src/a.ts', 'const cnt = 1;', 'const orderCount = 1;', 'naming'],
    ['src/a.ts', 'call( a,b );', 'call(a, b);', 'code-style'],
    ['src/a.ts', 'go(); // starts', 'go(); // Starts the job.', 'code-comments'],
    ['src/a.ts', 'debug(cart);', '', 'unneeded-code'],
    ['docs/a.md', 'It are ready.', 'It is ready.', 'wording'],
    ['src/a.ts', 'if (a < b) {', 'if (a <= b) {', null],
    ['src/a.ts', 'retry = true;', 'retry = false;', null],
  ])('reads a bare suggestion on %s: %s to %s', (path, code, after, topic) => {
    expect(topicOf(starter, suggestion(after), { path, code })).toBe(topic);
  });

  it('reads neither quotes, code blocks, hidden comments nor addresses', () => {
    const text = '> a deadlock\n\n```\nmutex\n```\n<!-- race -->\nSee https://example.com/xss';
    expect(topicOf(starter, text)).toBeNull();
  });

  it('says why', () => {
    expect(placeInTopic(starter, { text: 'A magic number.', path: null }).reason).toBe(
      'says "magic number"',
    );
  });
});

it("places each example of the checkout's taxonomy in its own topic", () => {
  const misplaced = own.topics.flatMap(({ id, examples }) =>
    examples.filter((text) => topicOf(own, text) !== id).map((text) => [text, topicOf(own, text)]),
  );
  expect(misplaced).toEqual([]);
});

describe("the model of the starter's topics", () => {
  const edited = (id, edit) =>
    taxonomyOf(
      starter.topics.map((topic) => (topic.id === id ? { ...topic, ...edit(topic) } : topic)),
      { core: starter.topics.map((topic) => topic.id) },
    );
  const PASSING =
    'I wonder about the banner on the landing page, since marketing had an idea that was unnecessary for the autumn launch and we usually wait for winter.';

  it('was fitted on the signals that the starter has now', () => {
    const fitted = starter.topics.filter(({ id }) => id in weights.topics);
    expect(fitted.length).toBeGreaterThan(20);
    for (const topic of fitted) {
      expect(Object.keys(weights.topics[topic.id].signals)).toEqual(signalNamesOf(topic));
    }
  });

  it('abstains where keywords of several topics occur in passing', () => {
    expect(fitsOf(starter.topics, { text: PASSING, path: null })).not.toEqual([]);
    expect(topicOf(starter, PASSING)).toBeNull();
  });

  it('does not overrule a keyword that a user added', () => {
    const taxonomy = edited('naming', ({ keywords }) => ({ keywords: [...keywords, 'autumn'] }));
    expect(topicOf(taxonomy, PASSING)).toBe('naming');
  });

  it('does not bring back a keyword that a user removed', () => {
    const text = 'Please rename the variable, as the old one is hard for a newcomer to say.';
    const taxonomy = edited('naming', ({ keywords }) => ({ keywords: keywords.slice(1) }));
    expect(topicOf(starter, text)).toBe('naming');
    expect(topicOf(taxonomy, text)).not.toBe('naming');
  });

  it("leaves alone a user's topic that only shares an id with the starter's", () => {
    const taxonomy = edited('naming', () => ({ keywords: ['banner'], hints: [] }));
    expect(topicOf(taxonomy, 'The banner is purple.')).toBe('naming');
  });
});

it('lets the kind of a gap outweigh its words where a topic asks for it', () => {
  expect(topicOf(own, 'A race, and then a deadlock.', { kind: 'under-rated' })).toBe(
    'severity-too-weak',
  );
  expect(topicOf(own, 'A race, and then a deadlock.', { kind: 'missed' })).toBe('concurrency');
});

describe('a phrase', () => {
  it.each([
    ['retry policy', 'Our retries policies differ', true],
    ['add|write ... test', 'Please write one more test', true],
    ['add ... test', 'Add it, then test', false],
    ['add ... test', 'Add one two three four test', false],
    ['^delete', 'Fine, delete that', true],
    ['^delete', 'We delete that', false],
    ['naming!', 'The naming is odd', true],
    ['naming!', 'The name is odd', false],
    ['use _code_', 'Use `Set`', true],
    ['use _code_', 'Use less', false],
    ['can not', "We can't", true],
    ['tenant_id', 'Filter on `row.tenant_id`', true],
    ['空指针', '这里可能有空指针问题', true],
  ])('"%s" in "%s": %s', (phrase, text, fits) => {
    const taxonomy = taxonomyOf([{ id: 'a', definition: 'A.', keywords: [phrase] }]);
    expect(topicOf(taxonomy, text)).toBe(fits ? 'a' : null);
  });

  it('takes two hints, of which a path may be one', () => {
    const taxonomy = taxonomyOf([
      { id: 'a', definition: 'A.', hints: ['price', 'tax'], pathHints: ['*.sql'] },
    ]);
    expect(topicOf(taxonomy, 'The price, the price')).toBeNull();
    expect(topicOf(taxonomy, 'The price with tax')).toBe('a');
    expect(topicOf(taxonomy, 'The price', { path: 'db/a.SQL' })).toBe('a');
  });
});

describe('a topic with only a definition and examples', () => {
  const taxonomy = taxonomyOf([
    ...starter.topics,
    {
      id: 'feature-flags',
      definition: 'New behaviour ships without a feature flag, or its flag is not registered.',
      examples: [
        'Put the new checkout behind a feature flag.',
        'Register the flag in the rollout dashboard.',
      ],
    },
    {
      id: 'tenant-isolation',
      definition: 'A query is not limited to the current tenant.',
      examples: [
        'This query lacks the tenant filter.',
        'Scope the lookup by tenant, as the others are.',
      ],
    },
  ]);

  it.each([
    ['Shall we gate this with feature flags?', 'feature-flags'],
    ['The flag is absent from the rollout dashboard.', 'feature-flags'],
    ['Which tenant do these invoices come from? All of them, it appears.', 'tenant-isolation'],
    ['The dashboard looks odd on Tuesdays.', null],
    ['A deadlock in the tenant filter.', 'concurrency'],
  ])('places "%s" in %s', (text, topic) => {
    expect(topicOf(taxonomy, text)).toBe(topic);
  });
});

it('moves no gap that had a topic when topics are added', () => {
  const words = own.topics.flatMap(({ examples }) => examples.join(' ').match(/[a-z]+/gi));
  const text = fc
    .array(fc.constantFrom(...words), { minLength: 1, maxLength: 12 })
    .map((list) => list.join(' '));
  const starterText = readTaxonomyText(starterPath());
  let [kept, attracted] = [0, 0];
  fc.assert(
    fc.property(
      fc.array(text, { minLength: 30, maxLength: 30 }),
      fc.boolean(),
      (texts, hasKeywords) => {
        let [source, before] = [starterText, starter];
        for (const id of ['first', 'second']) {
          const examples = texts.slice(0, id === 'first' ? 10 : 30);
          const entry = {
            id,
            definition: texts[0],
            examples,
            ...(hasKeywords && { keywords: examples }),
          };
          source = withTopic({ text: source, file: 't.yaml' }, entry);
          const after = parseTaxonomy(source, 't.yaml');
          for (const [old, now] of texts.map((one) => [
            topicOf(before, one),
            topicOf(after, one),
          ])) {
            expect(old === null ? [null, id] : [old]).toContain(now);
            kept += Number(old !== null);
            attracted += Number(now === id);
          }
          before = after;
        }
      },
    ),
    { seed: 6, numRuns: 8 },
  );
  expect(Math.min(kept, attracted)).toBeGreaterThan(50);
});

it('moves no gap of the core when a topic is typed at the top of the file', () => {
  const typed = 'topics:\n  - {id: mine, definition: Mine., keywords: [a race between]}\n';
  const taxonomy = parseTaxonomy(
    readTaxonomyText(starterPath()).replace(/^topics:\n/m, typed),
    't',
  );
  expect(topicOf(taxonomy, 'A race between them')).toBe('concurrency');
});

it("follows a person's choice, by id or alias, and never guesses past it", () => {
  const gap = { text: 'A deadlock.', path: null };
  expect(topicOfGap(own, { ...gap, topic: 'Test-Adequacy' }).topic).toBe('missing-tests');
  expect(topicOfGap(own, { ...gap, topic: 'gone' }).topic).toBeNull();
  expect(topicOfGap(own, { ...gap, topic: null }).topic).toBe('concurrency');
});
