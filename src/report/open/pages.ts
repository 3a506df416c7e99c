import { readdirSync } from 'node:fs';
import { Hono } from 'hono';
import { packagePath } from '../../util/package-files.js';
import { compileTemplate, readTemplate } from '../templates.js';

const TITLES = { doubtful: 'Doubtful judgements', verify: 'Verify the report' };

/** A queue's page is empty until its script fills it, so it holds nothing of any judge's. */
export function queuePage(queue: keyof typeof TITLES): string {
  return compileTemplate('queue.html.hbs', {})({ queue, title: TITLES[queue] });
}

/** The scripts and styles, by name. No request ever chooses a path on the disk. */
export function assetRoutes(): Hono {
  const routes = new Hono();
  const own = readdirSync(packagePath('templates', 'open')).map((name) => [name, `open/${name}`]);
  for (const [name, path] of [['report.css', 'styles/base.css'], ...own] as [string, string][]) {
    const type = name.endsWith('.css') ? 'text/css' : 'text/javascript';
    const headers = { 'Content-Type': `${type}; charset=utf-8` };
    routes.get(`/${name}`, (c) => c.body(readTemplate(path), 200, headers));
  }
  return routes;
}
