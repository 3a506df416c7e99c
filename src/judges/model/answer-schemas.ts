import { z } from 'zod';
import { typedObject, typedWord } from '../../files/validate.js';
import { diagnosticCategory } from '../../model/diagnostic-category.js';
import { AREAS, FINDING_OUTCOMES, SEVERITIES } from '../../model/finding.js';
import { excerpt } from '../../util/text.js';

// What a language model fills in. The reason comes first, so that it thinks before it answers.

// Cut, not limited in the schema: some servers cannot compile a grammar with a long limit.
const reason = z.string().overwrite((text) => excerpt(text, 1000));
const confidence = z.number().min(0).max(1);
const judgement = { reason, answer: typedWord(['yes', 'no', 'unclear']), confidence };
const topic = z.string().nullable();

const point = {
  finding: typedObject(judgement),
  repeats: z.string().nullable(),
  match: typedObject({ ...judgement, ids: z.array(z.string()) }),
  serious: z.boolean(),
  severity: typedWord(SEVERITIES),
  topic,
  area: typedWord(AREAS),
  diagnostic_category: diagnosticCategory,
};

const briefPoint = {
  ...point,
  repeats: point.repeats.optional(),
  match: point.match.nullish(),
  serious: point.serious.nullish(),
  severity: point.severity.nullish(),
  topic: point.topic.optional(),
  area: point.area.nullish(),
  diagnostic_category: point.diagnostic_category.nullish(),
};

const shared = z.array(z.array(z.string()));

const outcome = {
  id: z.string(),
  reason,
  outcome: typedWord(FINDING_OUTCOMES),
  reply: z.int().min(0).nullable(),
  confidence,
};

/** What an API is told to produce. Strict structured output allows no optional key and no tuple. */
export const strictComparison = typedObject({
  comments: z.array(
    typedObject({
      id: z.string(),
      text: z.string().nullable(),
      ...point,
      further_points: z.array(typedObject({ text: z.string(), ...point })),
    }),
  ),
  shared,
  outcomes: z.array(typedObject(outcome)),
});

/** What is accepted from anyone. It may leave out what does not apply, or was not always asked. */
export const comparisonAnswer = typedObject({
  comments: z.array(
    typedObject({
      id: z.string(),
      text: z.string().nullish(),
      ...briefPoint,
      further_points: z.array(typedObject({ text: z.string(), ...briefPoint })).nullish(),
    }),
  ),
  shared: shared.default([]),
  outcomes: z.array(typedObject({ ...outcome, reply: outcome.reply.default(null) })).nullish(),
});
export type ComparisonAnswer = z.output<typeof comparisonAnswer>;

/** Other keys are passed over, so a program that labels comments in full can answer this too. */
export const topicsAnswer = z.object({
  comments: z.array(z.object({ id: z.string(), topic: topic.default(null) })),
});

export const retroAnswer = typedObject({
  reason,
  named_gaps: z.array(z.string()),
  claims_other_gap: z.boolean(),
  confidence,
});

/** The schema as a model is sent it. Some gateways refuse bounds, so those are checked only here. */
export function wireSchemaOf(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...wire } = z.toJSONSchema(schema, {
    target: 'draft-7',
    override({ jsonSchema }) {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
      delete jsonSchema.default;
    },
  });
  return wire;
}
