/** The writer's own sentences: no quotations, code blocks or addresses. */
export function ownWords(text: string): string {
  let fenced = false;
  const lines = text.split(/\r?\n/).filter((line) => {
    const isFence = /^\s*(```|~~~)/.test(line);
    if (isFence) fenced = !fenced;
    return !(isFence || fenced || line.trimStart().startsWith('>'));
  });
  return lines
    .join('\n')
    .replace(/https?:\/\/\S+/g, ' ')
    .trim();
}
