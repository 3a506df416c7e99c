# Run this in a private repository of its own: the audits quote comments from every repository.
# The default token reads only this repository, so a GitHub App reads the others. Caches expire,
# so the audits and the taxonomy are committed. Replace OWNER with the account that holds reviewgap.
name: Review gaps across the organisation

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions:
  contents: write

concurrency: reviewgap

jobs:
  report:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - id: app
        uses: actions/create-github-app-token@v3.2.0
        with:
          client-id: ${{ vars.REVIEWGAP_APP_CLIENT_ID }}
          private-key: ${{ secrets.REVIEWGAP_APP_KEY }}
          owner: ${{ github.repository_owner }}
          permission-contents: read
          permission-issues: read
          permission-pull-requests: read
      - id: reviewgap
        uses: OWNER/reviewgap@main
        with:
          token: ${{ steps.app.outputs.token }}
          org: ${{ github.repository_owner }}
          dir: .
          cache: data
      - name: Commit the audits and the taxonomy
        if: ${{ !cancelled() && steps.reviewgap.outputs.json != '' }}
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          mkdir -p audits
          git add audits taxonomy
          if ! git diff --cached --quiet; then
            git commit --message 'Add review audits'
            git pull --rebase --autostash
            git push
          fi
