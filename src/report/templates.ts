import Handlebars from 'handlebars';
import { MEGABYTE, readText } from '../files/read-text.js';
import { packagePath } from '../util/package-files.js';

export function readTemplate(name: string): string {
  return readText(packagePath('templates', name), MEGABYTE);
}

/** A template with helpers of its own. A name that the data lacks is an error, not a blank. */
export function compileTemplate(
  name: string,
  helpers: Handlebars.HelperDeclareSpec,
  options: CompileOptions = {},
): (data: object) => string {
  const handlebars = Handlebars.create();
  handlebars.registerHelper(helpers);
  return handlebars.compile(readTemplate(name), { strict: true, preventIndent: true, ...options });
}
