import { expect, it } from 'vitest';
import { z } from 'zod';
import { parseYaml } from '../../src/files/parse-yaml.js';
import { typedObject, validateFile } from '../../src/files/validate.js';

it('gives each problem its own line, under keys in any letter case', () => {
  const schema = typedObject({ items: z.array(typedObject({ name: z.string() })) });
  const yaml = parseYaml(
    'Items:\n  - name: a\n\n  - name: [b]\n  - name: c\n    nmae: d\n',
    'f.yaml',
  );
  expect(() => validateFile(schema, yaml)).toThrow(
    /^f.yaml:6: .*"nmae".*\nf.yaml:4: items\[1\].name/,
  );
});

it.each([
  ['a: 1\na: 2\n', 2, 'Keep one of the two keys.'],
  ['a: 1\n---\nb: 2\n', 2, 'Remove the line with "---".'],
  ['a:\n\tb: 1\n', 2, 'Indent with spaces.'],
])('says how to mend %j', (text, line, hint) => {
  const message = expect.stringContaining(`f.yaml:${line}: this is not valid YAML`);
  expect(() => parseYaml(text, 'f.yaml')).toThrow(expect.objectContaining({ message, hint }));
});
