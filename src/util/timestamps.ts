// UTC timestamps in one form sort as text.

export function earliest(first: string, ...others: string[]): string {
  return others.reduce((a, b) => (b < a ? b : a), first);
}

export function latest(first: string, ...others: string[]): string {
  return others.reduce((a, b) => (b > a ? b : a), first);
}
