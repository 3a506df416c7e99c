/** Where one review bot takes its instructions from. */
export interface InstructionFiles {
  /** Globs, from the repository's root, for every file that it reads. */
  reads: string[];
  /** The file that a drafted rule belongs in, or null if it takes rules only in its dashboard. */
  rulesIn: string | null;
  /** What else it takes for a rule to have an effect. */
  note?: string;
}

/** By a bot's id, from each maker's documentation. Nothing is known of a bot that is not here. */
export const INSTRUCTION_FILES: ReadonlyMap<string, InstructionFiles> = new Map(
  Object.entries({
    bugbot: {
      reads: ['**/.cursor/BUGBOT.md', '.cursor/config/bugbot.yaml'],
      rulesIn: '.cursor/BUGBOT.md',
    },
    claude: { reads: ['REVIEW.md', '**/CLAUDE.md'], rulesIn: 'REVIEW.md' },
    coderabbit: {
      reads: [
        '.coderabbit.{yaml,yml}',
        '**/.coderabbit/**',
        '**/{AGENTS,AGENT,CLAUDE,GEMINI}.md',
        '**/{.cursorrules,.windsurfrules}',
        '**/{.cursor/rules,.clinerules,.rules}/*',
        '.github/copilot-instructions.md',
        '.github/instructions/*.instructions.md',
      ],
      rulesIn: 'AGENTS.md',
    },
    codex: { reads: ['**/AGENTS.md'], rulesIn: 'AGENTS.md' },
    copilot: {
      reads: [
        '.github/copilot-instructions.md',
        '.github/instructions/**/*.instructions.md',
        '.github/skills/**',
        '{AGENTS,CLAUDE,GEMINI,REVIEW}.md',
      ],
      rulesIn: 'AGENTS.md',
    },
    cubic: {
      reads: ['cubic.yaml'],
      rulesIn: 'cubic.yaml',
      note: 'as entries of reviews.custom_rules, five at most',
    },
    fullsend: {
      reads: ['{AGENTS,CLAUDE}.md', '{.agents,.claude}/skills/**', '.fullsend/**'],
      rulesIn: 'AGENTS.md',
    },
    gemini: {
      reads: ['.gemini/styleguide.md', '.gemini/config.yaml'],
      rulesIn: '.gemini/styleguide.md',
    },
    graphite: { reads: [], rulesIn: null },
    greptile: { reads: ['greptile.json', '**/.greptile/**'], rulesIn: '.greptile/rules.md' },
    qodo: {
      reads: ['REVIEW.md', '.pr_agent.toml', 'best_practices.md', 'AGENTS.md'],
      rulesIn: 'REVIEW.md',
      note: 'or AGENTS.md if you host PR-Agent yourself',
    },
    sourcery: { reads: [], rulesIn: null },
  }),
);
