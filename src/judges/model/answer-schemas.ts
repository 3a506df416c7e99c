import { z } from 'zod';
import { typedObject, typedWord } from '../../files/validate.js';
import { diagnosticCategory } from '../../model/diagnostic-category.js';
import { AREAS, SEVERITIES } from '../../model/finding.js';
import type { Comparison } from '../../model/judgement.js';
import { excerpt } from '../../util/text.js';

// What a language model fills in, through an API or as a coding agent. Every key is required and
// there are no tuples, because strict structured output allows nothing else.

// Cut, not limited in the schema: some servers cannot compile a grammar with a long limit.
const reason = z.string().overwrite((text) => excerpt(text, 1000));
const confidence = z.number().min(0).max(1);
// The reason comes first, so that a model thinks before it answers.
const judgement = { reason, answer: typedWord(['yes', 'no', 'unclear']), confidence };

export const pointKeys = {
  finding: typedObject(judgement),
  repeats: z.string().nullable(),
  match: typedObject({ ...judgement, ids: z.array(z.string()) }),
  severity: typedWord(SEVERITIES),
  area: typedWord(AREAS),
  diagnostic_category: diagnosticCategory,
};

/** Required in the schema that a model is sent, but an answer that lacks it is still read. */
function orElse<Schema extends z.ZodType>(schema: Schema, fallback: z.input<Schema>) {
  return z.preprocess((value) => value ?? fallback, schema);
}

const comment = typedObject({
  id: z.string(),
  text: orElse(z.string().nullable(), null),
  ...pointKeys,
  further_points: orElse(z.array(typedObject({ text: z.string(), ...pointKeys })), []),
});

export const comparisonKeys = {
  comments: z.array(comment),
  shared: z.array(z.array(z.string())),
};

export const retroKeys = {
  reason,
  named_gaps: z.array(z.string()),
  claims_other_gap: z.boolean(),
  confidence,
};

export const comparisonAnswer = typedObject(comparisonKeys);
export const retroAnswer = typedObject(retroKeys);

export function asComparison({ comments, shared }: z.output<typeof comparisonAnswer>): Comparison {
  return {
    // A comment that makes one point is quoted whole, whatever words the model picked from it.
    comments: comments.map(({ text, further_points, ...labels }) =>
      further_points.length > 0 ? { ...labels, text: text ?? undefined, further_points } : labels,
    ),
    shared: shared.flatMap((group) => pairsIn([...new Set(group)])),
  };
}

function pairsIn(group: string[]): Comparison['shared'] {
  return group.flatMap((id, place) =>
    group.slice(place + 1).map((other): [string, string] => [id, other]),
  );
}

export function jsonSchemaOf(schema: z.ZodType): Record<string, unknown> {
  return z.toJSONSchema(schema, { target: 'draft-7' });
}
