import { randomUUID } from 'node:crypto';
import { Hono, type HonoRequest } from 'hono';
import { z } from 'zod';
import { RULINGS } from '../../audit/corrections/correction.js';
import { parseJson } from '../../files/parse-json.js';
import { validate } from '../../files/validate.js';
import type { Figures } from '../../mine/figures/figures.js';
import { assetRoutes, queuePage } from '../../report/open/pages.js';
import { headlines, renderHtml } from '../../report/render.js';
import { topicChoices } from '../../taxonomy/taxonomy.js';
import { explain, ReviewgapError } from '../../util/errors.js';
import type { Context } from '../../workspace/context.js';
import { recordCorrection, undoCorrection } from '../correct/correct.js';
import { loadTaxonomy } from '../taxonomy/pin.js';
import { describeFinding, doubtsThatCount } from './findings.js';
import {
  personsAnswers,
  type personsSample,
  pullToVerify,
  savePersonsAnswers,
} from './person-answers.js';

/** The report that is being served. */
export interface ServedReport {
  context: Context;
  scope: Figures['scope'];
  /** Worked out anew, so they show every edit made so far, by anyone. */
  figures(): Promise<Figures>;
  sample(): ReturnType<typeof personsSample>;
  /** Runs work while no figures are being worked out, since that also writes audits. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
}

const EXTRAS = { script: 'report-tools.js', style: 'open.css' };

const correction = z.strictObject({
  id: z.string(),
  is: z.enum(RULINGS).optional(),
  matches: z.array(z.string()).optional(),
  serious: z.boolean().optional(),
  topic: z.string().optional(),
});

/** The three pages, and what their scripts call. Each write answers with the `edit` that undoes it. */
export function routesFor({ context, scope, figures, sample, inTurn }: ServedReport): Hono {
  const undos = new Map<string, () => Promise<void>>();
  const undoable = (undo: () => Promise<void>) => {
    const edit = randomUUID();
    undos.set(edit, undo);
    return { edit };
  };

  return new Hono()
    .get('/', async (c) => c.html(renderHtml(await figures(), EXTRAS)))
    .get('/doubtful', (c) => c.html(queuePage('doubtful')))
    .get('/verify', (c) => c.html(queuePage('verify')))
    .route('/', assetRoutes())

    .get('/api/headline', async (c) => {
      // Corrections never enter the verified figures, so this is the count that they do move.
      const [headline = ''] = headlines({ ...(await figures()), verified: undefined });
      return c.json({ headline });
    })
    .get('/api/topics', (c) => c.json(topicChoices(loadTaxonomy(context))))
    .get('/api/doubts', async (c) => c.json(await doubtsThatCount(context, scope)))
    .get('/api/finding', async (c) =>
      c.json(await describeFinding(context, c.req.query('id') ?? '', scope.agents)),
    )
    .get('/api/sample', async (c) => {
      const { percent, of, waiting } = await sample();
      const next = waiting[0] ? await pullToVerify(context, waiting[0]) : null;
      return c.json({ percent, of, done: of - waiting.length, next });
    })

    .post('/api/correct', async (c) => {
      const { id, ...change } = await bodyOf(c.req, correction);
      const edit = await recordCorrection(context, id, change);
      return c.json(undoable(() => undoCorrection(context, edit)));
    })
    .post('/api/verify', async (c) => {
      const answers = await bodyOf(c.req, personsAnswers);
      const undo = await inTurn(() => savePersonsAnswers(context, answers));
      return c.json(undoable(() => inTurn(undo)));
    })
    .post('/api/undo', async (c) => {
      const { edit } = await bodyOf(c.req, z.strictObject({ edit: z.string() }));
      const undo = undos.get(edit);
      if (!undo) throw new ReviewgapError('That was already undone.', { code: 'changed-since' });
      await undo();
      undos.delete(edit);
      return c.json({});
    })

    .onError((error, c) => {
      const isKnown = error instanceof ReviewgapError;
      const status = isKnown ? 422 : 500;
      if (!c.req.path.includes('/api/')) return c.text(explain(error), status);
      return c.json({ error: explain(error), code: isKnown ? error.code : 'failed' }, status);
    });
}

async function bodyOf<Schema extends z.ZodType>(request: HonoRequest, schema: Schema) {
  return validate(schema, parseJson(await request.text(), 'The request'), 'The request');
}
