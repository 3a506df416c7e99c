import { closest, distance } from 'fastest-levenshtein';

/** The known name that `typed` was probably meant to be. */
export function closestName(typed: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const folded = known.map(foldName);
  const best = closest(foldName(typed), folded);
  const near = distance(foldName(typed), best) <= Math.max(2, Math.floor(best.length / 3));
  return near ? known[folded.indexOf(best)] : undefined;
}

/** A sentence for an error about a name that is not among `known`. */
export function suggestName(typed: string, known: readonly string[]): string {
  const likely = closestName(typed, known);
  return likely ? `Did you mean "${likely}"?` : `Choose from: ${known.join(', ')}.`;
}

/** A name without its letter case, hyphens, underscores and spaces. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}
