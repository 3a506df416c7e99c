# Tests each pull request that changes the review bot's instructions, and fails if they got worse.
# Save as .github/workflows/replay.yml, replace OWNER with the account that holds reviewgap, and add
# the secret ANTHROPIC_API_KEY.
name: Replay past reviews

on:
  pull_request:
    paths: ["**/AGENTS.md", "**/CLAUDE.md", "REVIEW.md"]

permissions:
  contents: read
  issues: read
  pull-requests: read

concurrency:
  group: replay-${{ github.ref }}
  cancel-in-progress: true

jobs:
  replay:
    # A fork's pull request gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false

      # The cases come from its audits.
      - uses: OWNER/reviewgap@main
        with:
          since: 12 weeks
          baseline: none
          artifact: ""

      # Pin the reviewer's version if you can: with a new one, the control is run again.
      - name: Install reviewgap and the reviewer
        run: npm install --global --install-links git+https://github.com/OWNER/reviewgap.git @anthropic-ai/claude-code

      - name: Restore earlier runs
        id: restore
        uses: actions/cache/restore@v5
        with:
          path: .reviewgap/data/replay/runs
          key: replay-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: replay-

      # HEAD is the pull request merged into its base, so HEAD^1 has the old instructions.
      - name: Replay
        shell: bash
        env:
          # It fetches old commits. The reviewer is not given it.
          GH_TOKEN: ${{ github.token }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          gh auth setup-git
          files=()
          while IFS= read -r -d '' file; do files+=("--with=$file"); done < <(
            git diff --name-only --no-renames -z HEAD^1 HEAD -- ':(glob)**/AGENTS.md' ':(glob)**/CLAUDE.md' REVIEW.md
          )
          reviewgap replay "${files[@]}" --against HEAD^1 --reviewer claude --limit 40 --fail-on worse |
            tee -a "$GITHUB_STEP_SUMMARY"

      - name: Save the runs
        if: always() && steps.restore.outputs.cache-primary-key != ''
        uses: actions/cache/save@v5
        with:
          path: .reviewgap/data/replay/runs
          key: ${{ steps.restore.outputs.cache-primary-key }}
