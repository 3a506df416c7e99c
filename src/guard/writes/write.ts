/** A command that changes something on GitHub, with what the rules need to know of it. */
export interface Write {
  /** `owner/name`, or `owner/*` where only the owner is known. */
  targets: string[];
  /** The git remote that it pushes to, or that it takes its repository from. */
  remote?: string | undefined;
  /** The checkout whose remote that is. Default: where the command runs. */
  folder?: string;
  isMutation?: boolean;
  repliesOrResolves?: boolean;
  hasLiteralNodeId?: boolean;
  isHidden?: boolean;
  forces?: boolean;
}
