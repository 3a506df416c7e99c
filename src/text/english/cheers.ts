// Cheers come in endless wordings but few words. A comment that uses no other words names nothing
// in the change, and so cannot ask anything of it.

const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Words of thanks, hope and wanting. A cheer has at least one. */
const WARM = wordSet(`+1 amazing appreciate appreciated awesome benefit cheers cool danke excellent
  excited fan fantastic finally following glad gracias grazie great handy happy helpful helps hope
  hoping love merci need needed needs nice obrigado save saves subscribed subscribing thank thanks
  unblock unblocks useful waiting want wanted welcome wonderful спасибо 谢谢 ありがとう`);

/** The words around them. None denies, sets a condition or names a fault. */
const NEUTRAL =
  wordSet(`a ages all also am an and app are at badly be beaucoup been being big change
  company contribution doing effort exactly feature fix folks for from get gets getting has have help
  here hit hitting huge i i'd i'm i've in is it it's job land landed landing lands lot lots many me
  merged months much my of on one our pr production project really release released same see shipped
  so soon such super team that the this time to too us very we we'd we're we've week weeks well what
  will work would years you your`);

/** How even those words can ask for something. */
const ASKS = [
  // "We need a fix", "this needs work"
  /\b(?:needs?|needed|want|wanted|love|hope|appreciate|waiting (?:for|on)) (?:an?|the|your?|work|help|lots|much|time)\b/,
  // "We need to see it", "more work is needed"
  /\b(?:needs?|want) to\b|\b(?:fix|work|change|help) (?:is )?needed/,
  // "Thanks, fix this", "this is too big"
  /(?:^|[,.!] )(?:also )?(?:fix|change|see) |\btoo (?:big|much|many|soon)|[?`]/,
];

/** Whether it only cheers the change on, as "Much needed, we hit this too" does. */
export function isCheerOnly(text: string): boolean {
  const plain = text.toLowerCase().replaceAll('’', "'");
  const words = plain.replace(/@[\w-]+/g, '').match(/[+-]1|[\p{L}\p{N}']+/gu) ?? [];
  return (
    words.some((word) => WARM.has(word)) &&
    words.every((word) => WARM.has(word) || NEUTRAL.has(word)) &&
    !ASKS.some((pattern) => pattern.test(plain))
  );
}
