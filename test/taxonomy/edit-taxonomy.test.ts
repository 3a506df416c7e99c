import { describe, expect, it } from 'vitest';
import { withFixDate, withIssue, withTopic } from '../../src/taxonomy/edit-taxonomy.js';
import { parseTaxonomy, readTaxonomyText, starterPath } from '../../src/taxonomy/read-taxonomy.js';

const source = (text) => ({ text, file: 't.yaml' });
const firstTopic = (text) => parseTaxonomy(text, 't.yaml').topics[0];
const ENTRY = { id: 'b', definition: 'B.' };

describe('adding a topic', () => {
  it('changes only the revision and the end of the list', () => {
    const text =
      '# Ours\nrevision: 4 # by hand\ntopics:\n  - id: a # first\n    definition: "A." # why\n\n# The end\nversion: 1\n';
    expect(withTopic(source(text), ENTRY)).toBe(
      text
        .replace('revision: 4', 'revision: 5')
        .replace('# why\n', '# why\n\n  - id: b\n    definition: B.\n'),
    );
  });

  it('keeps every comment and topic of the starter', () => {
    const text = readTaxonomyText(starterPath());
    const edited = withTopic(source(text), ENTRY);
    expect(edited.match(/^ *#.*/gm)).toEqual(text.match(/^ *#.*/gm));
    expect(parseTaxonomy(edited, 't').topics.slice(0, -1)).toEqual(parseTaxonomy(text, 't').topics);
  });

  it('writes a control character as an escape', () => {
    const definition = 'a\u009b31m\u202eb';
    const edited = withTopic(source('topics: []'), { id: 'b', definition });
    expect(edited).toContain('"a\\u009b31m\\u202eb"');
    expect(firstTopic(edited).definition).toBe(definition);
  });

  it.each([
    'topics: []',
    'topics:',
    'topics: # none yet\nversion: 1\n',
    '{"topics": [{"id": "a", "definition": "A."}]}',
    'Topics:\n    -   id: a\n        definition: >\n            Folded\n            text.\n',
    'topics:\n  - id: a\n    definition: A.\n    examples:\n      - x\n    # last\n',
    '---\ntopics:\n  - {id: a, definition: A.}\n...\n',
  ])('works in the layout %j', (text) => {
    const edited = withTopic(source(text), ENTRY);
    const { topics, revision } = parseTaxonomy(edited, 't.yaml');
    expect([topics.at(-1).id, revision]).toEqual(['b', 2]);
    expect(edited.match(/#.*/g)).toEqual(text.match(/#.*/g));
  });

  it.each(['a: b # c', '- [x]\n\n  - id: evil', '"*&!', 'null', '~', '007', 'x\n---\ny'])(
    'keeps %j as text',
    (definition) => {
      for (const text of ['topics: []', 'topics:\n  - id: a\n    definition: A.\n']) {
        const { topics } = parseTaxonomy(withTopic(source(text), { id: 'b', definition }), 't');
        expect(topics.at(-1).definition).toBe(definition);
      }
    },
  );
});

describe('linking', () => {
  const wrap = (lines) =>
    `topics:\n  - id: a\n    definition: A. # note\n${lines}\n  # next\n  - id: z\n    definition: Z.\n`;

  it.each([
    ['', '    issues:\n      - x/y#2\n'],
    ['    issues: x/y#1 # old\n', '    issues:\n      - x/y#1 # old\n      - x/y#2\n'],
    ['    Issues: [ x/y#1, ] # old\n', '    Issues: [x/y#1, x/y#2] # old\n'],
    ['    issues:\n    - x/y#1 # old\n', '    issues:\n      - x/y#1 # old\n      - x/y#2\n'],
  ])('turns %j into %j', (before, after) => {
    const text = wrap(before);
    expect(withIssue(source(text), firstTopic(text), 'x/y#2')).toBe(wrap(after));
  });

  it.each(['    issues:\n', '    issues: # soon\n'])('fills %j, and keeps each comment', (line) => {
    const text = wrap(line);
    const edited = withIssue(source(text), firstTopic(text), 'x/y#2');
    expect(edited).toContain('    issues:\n      - x/y#2\n');
    expect(edited.match(/# .*/g)).toEqual(text.match(/# .*/g));
  });

  it('replaces the day of a fix', () => {
    const text = wrap('    fixed_on: 2026-01-01 # guess\n');
    expect(withFixDate(source(text), firstTopic(text), '2026-02-02')).toBe(
      text.replace('01-01', '02-02'),
    );
  });

  it('refuses an edit that an anchor would carry to another topic', () => {
    const text = `${wrap('    issues: &shared [x/y#1]\n')}    issues: *shared\n`;
    expect(() => withIssue(source(text), firstTopic(text), 'x/y#2')).toThrow(/without disturbing/);
  });
});
