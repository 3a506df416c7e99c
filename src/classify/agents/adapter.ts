import type { ItemKind, RunState, Verdict } from '../../model/classified-pull.js';
import type { Area, Severity } from '../../model/finding.js';
import type { PullRecord } from '../../model/pull-record.js';
import type { Channel } from '../../model/pull-ref.js';
import type { Clutter } from '../../text/markdown/clutter.js';

/** Reads what one review bot writes. It sees one body at a time and keeps no state. */
export interface AgentAdapter {
  id: string;
  name: string;
  /** The apps that it posts from, in lower case and without `[bot]`. */
  logins: readonly string[];
  /** Fixed strings that show its text under another account. Matched outside quotes and code. */
  markers?: readonly string[];
  /** Whether its review states are verdicts. Most bots only ever comment. */
  givesVerdicts?: boolean;
  /** Whether a new run may overwrite the findings in its last comment, which the report warns of. */
  overwritesRuns?: boolean;
  /** A reaction to the PR that means a clean review, as REST spells it. */
  cleanReaction?: string;
  /** What it adds around its words, for `cleanText`. */
  clutter?: Clutter;
  /** For a program's own adapter: change it when a helper of `read` changes, to classify afresh. */
  version?: string;
  read(post: AgentPost): Reading;
}

export interface AgentPost {
  channel: Channel;
  /** The raw text, with LF line ends. */
  body: string;
  /** In lower case and without `[bot]`. */
  login: string;
  /** An inline comment that is not the first of its thread. */
  isReply: boolean;
  /** For a review: how many threads it opened. */
  threadCount: number;
  /** How many threads its account opened on the whole PR. */
  threadsOnPull?: number;
  /** The commits that its account approved in a formal review. */
  approvedCommits?: readonly string[];
}

export interface Reading {
  kind: ItemKind;
  /** In the order of the text. Not empty if `kind` is `findings`. */
  findings: StatedFinding[];
  /** The commit that the text says was reviewed. */
  commit?: string;
  /** The verdict that the text states. */
  verdict?: Verdict;
  /**
   * For a summary that shows that a review took place: the state of that run if none of its
   * findings is at hand. A summary without it is a walkthrough, which proves no run.
   */
  stateIfAlone?: 'clean' | 'unparsed';
  /** The text announces more findings than could be read from it. */
  incomplete?: boolean;
  /** The run's own prose, where that is less than all the body's words outside quotes and code. */
  wording?: string;
  /** Earlier runs kept in the same body, newest first. */
  history?: RunReading[];
  /** Severities that a body gives to inline comments, by their ids. */
  threadSeverities?: Record<number, Severity>;
  /** What a reply says of the finding that opened its thread. */
  outcome?: StatedOutcome;
}

export interface RunReading
  extends Pick<Reading, 'findings' | 'commit' | 'verdict' | 'wording' | 'incomplete'> {
  kind: RunState;
}

export type StatedOutcome = 'addressed' | 'withdrawn' | 'disputed';

export interface StatedFinding {
  /** Markdown without labels, prompts, hidden state and signed links. */
  text: string;
  severity: Severity;
  /** Only where the bot's own label gives one. */
  area?: Area;
  /** Only where the text gives a place; an inline comment's own is the default. */
  path?: string;
  line?: number;
  startLine?: number;
  /** Equal in every statement of one finding whose wording may differ: an id or a title. */
  key?: string;
  /** The bot says that it raised this before, perhaps in other words. */
  raisedBefore?: boolean;
  /** It only lists the inline comment at its place, if there is one, in fewer words. */
  listsThread?: boolean;
  /** The bot's name for the kind of fault. With the place, it tells a finding within one run. */
  category?: string;
  /** False for remarks on the process and for notes that find nothing wrong. */
  comparable?: boolean;
  outcome?: StatedOutcome;
}

export type AppRole = 'review' | 'retro' | 'other';

/** A product made of several apps, of which one reviews. An organisation names them as it likes. */
export interface AppSuite {
  /** The id of its reviewer's adapter. */
  agent: string;
  /** The role of each of its apps that wrote on a PR, by `slugOf` its login. */
  rolesOn(record: PullRecord): Map<string, AppRole>;
  /** The role of an account that the configuration gives it, if the PR shows none. */
  roleByName(login: string): AppRole;
  isReviewComment(body: string): boolean;
  isRetroSummary(body: string): boolean;
  /** What a comment by its coding agent says that it has fixed. */
  reportedFixes(body: string): { path: string; text: string }[];
}
