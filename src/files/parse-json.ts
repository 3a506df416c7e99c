import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { ReviewgapError } from '../util/errors.js';
import { refuseMergeConflict } from './read-text.js';
import { withinDepth } from './validate.js';

interface JsonLine {
  value: unknown;
  line: number;
}

/** Parses JSON, allowing the comments and trailing commas that editors leave. */
export function parseJson(text: string, file: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseLeniently(text, file, firstLine);
  }
}

/** Parses one JSON value a line, passing over blank lines. */
export function parseJsonLines(text: string, file: string): JsonLine[] {
  return text.split('\n').flatMap((content, index) => {
    const line = index + 1;
    return content.trim() === '' ? [] : [{ value: parseJson(content, file, line), line }];
  });
}

function parseLeniently(text: string, file: string, firstLine: number): unknown {
  if (text.trim() === '') throw new ReviewgapError(`${file} is empty.`, { code: 'bad-file' });
  refuseMergeConflict(text, file, firstLine);
  const errors: ParseError[] = [];
  const value = withinDepth(file, () => parse(text, errors, { allowTrailingComma: true }));
  const [error] = errors;
  if (!error) return value;

  const before = text.slice(0, error.offset).split('\n');
  const place = `${file}:${firstLine + before.length - 1}:${(before.at(-1) ?? '').length + 1}`;
  const problem = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
  throw new ReviewgapError(`${place}: this is not valid JSON (${problem.toLowerCase()}).`, {
    code: 'bad-file',
  });
}
