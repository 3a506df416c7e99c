const LONGEST_URL = 500;

/** The address in its normal form if it is http or https, and so safe to link to; else null. */
export function webUrl(text: string | null): string | null {
  if (text === null || !URL.canParse(text)) return null;
  const { protocol, href } = new URL(text);
  return /^https?:$/.test(protocol) && href.length <= LONGEST_URL ? href : null;
}
