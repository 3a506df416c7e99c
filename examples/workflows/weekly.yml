# Save as .github/workflows/reviewgap.yml, and replace OWNER with the account that holds reviewgap.
name: Review gaps

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions:
  contents: read
  issues: read
  pull-requests: read

concurrency: reviewgap

jobs:
  report:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      # For a committed .reviewgap/ with your configuration, taxonomy and corrections.
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: OWNER/reviewgap@main
        with:
          since: 1 week
