import { decodeText, MEGABYTE, readText } from '../../files/read-text.js';
import { UsageError } from '../../util/errors.js';

/** The answer from `--body`, from `--body-file`, or from `input` if that file is `-`. */
export async function readAnswerText(
  { body, bodyFile }: { body?: string | undefined; bodyFile?: string | undefined },
  input: AsyncIterable<Buffer>,
): Promise<string> {
  if (body !== undefined) return body;
  if (bodyFile === undefined) throw new UsageError('Give the answer with --body or --body-file.');
  if (bodyFile !== '-') return readText(bodyFile, MEGABYTE);

  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    size += chunk.length;
    if (size > MEGABYTE) throw new UsageError('The answer is larger than the limit of 1 MB.');
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), 'standard input');
}
