// UTC timestamps in one form sort as text.

export function earliest(first: string, ...others: string[]): string {
  return [first, ...others].sort()[0] ?? first;
}

export function latest(first: string, ...others: string[]): string {
  return [first, ...others].sort().at(-1) ?? first;
}
