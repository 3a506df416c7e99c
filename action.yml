name: reviewgap
description: Report what your human reviewers caught and your AI review bots missed.
branding:
  icon: search
  color: blue

inputs:
  token:
    description: Reads pull requests and issues. The default reads only this repository.
    default: ${{ github.token }}
  repos:
    description: Repositories as owner/name, separated by spaces, commas or lines. Default is the configuration's, else this one.
  org:
    description: An organisation or user, for all of its repositories.
  include:
    description: With org, globs of the repositories to take, one a line.
  exclude:
    description: With org, globs of the repositories to leave out, one a line.
  since:
    description: The start of the period, such as "2 weeks" or a date.
    default: 1 week
  until:
    description: The end of the period. Default is now.
  baseline:
    description: The period to compare with. It is previous, none, or FROM..TO.
    default: previous
  changed-on:
    description: A day on which a bot was changed, such as 2026-03-01, to compare before and after.
  risk:
    description: Review may relax where under this percentage of pull requests have a serious gap. Default is 5.
  sample:
    description: The percentage of pull requests to audit. Default is 100.
  verify:
    description: The percentage of pull requests that the judge checks, to correct the local judge's figures.
  agents:
    description: The review bots to count. Default is the configuration's, else all.
  judge:
    description: local, llm, or a coding agent that an earlier step installed, such as claude. Give it its key through the step's env.
  model:
    description: The judge's model.
  max-calls:
    description: The most calls that a model judge may make. Default is the configuration's.
  dir:
    description: The workspace, where any reviewgap.config.json, taxonomy and corrections are.
    default: .reviewgap
  cache:
    description: What to keep between runs. It is all, data (if you commit the audits) or none.
    default: all
  artifact:
    description: The name of the artifact that holds the HTML and JSON. Nothing is uploaded if it is empty, or on Enterprise Server.
    default: reviewgap-report
  issue:
    description: Set to true to keep one issue of this repository up to date with the Markdown report. The token must be able to write issues.
    default: "false"

outputs:
  markdown:
    description: The path of the Markdown report.
    value: ${{ steps.report.outputs.markdown }}
  html:
    description: The path of the HTML report.
    value: ${{ steps.report.outputs.html }}
  json:
    description: The path of the figures as JSON.
    value: ${{ steps.report.outputs.json }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 22
        package-manager-cache: false

    - name: Install reviewgap
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --no-audit --no-fund

    # Only these paths, so that a cache never overwrites a committed taxonomy or the project's own data/.
    - name: Restore the workspace
      id: restore
      if: inputs.cache != 'none'
      uses: actions/cache/restore@v5
      with:
        path: |
          ${{ inputs.dir }}/data/reviewgap.db*
          ${{ inputs.dir }}/data/llm-cache
          ${{ inputs.cache == 'all' && format('{0}/audits', inputs.dir) || '' }}
        key: reviewgap-${{ inputs.dir }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: reviewgap-${{ inputs.dir }}-

    # Inputs travel as environment variables, so none is ever read as code.
    - name: Write the report
      id: report
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        INPUT_REPOS: ${{ inputs.repos }}
        INPUT_ORG: ${{ inputs.org }}
        INPUT_INCLUDE: ${{ inputs.include }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_UNTIL: ${{ inputs.until }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CHANGED_ON: ${{ inputs.changed-on }}
        INPUT_RISK: ${{ inputs.risk }}
        INPUT_SAMPLE: ${{ inputs.sample }}
        INPUT_VERIFY: ${{ inputs.verify }}
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_JUDGE: ${{ inputs.judge }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_MAX_CALLS: ${{ inputs.max-calls }}
        INPUT_ISSUE: ${{ inputs.issue }}
        INPUT_DIR: ${{ inputs.dir }}
      run: node "$GITHUB_ACTION_PATH/dist/action.js"

    # Also after a failure, so that the next run goes on from what was gathered.
    - name: Save the workspace
      if: always() && steps.restore.outputs.cache-primary-key != ''
      uses: actions/cache/save@v5
      with:
        path: |
          ${{ inputs.dir }}/data/reviewgap.db*
          ${{ inputs.dir }}/data/llm-cache
          ${{ inputs.cache == 'all' && format('{0}/audits', inputs.dir) || '' }}
        key: ${{ steps.restore.outputs.cache-primary-key }}

    # This version of upload-artifact does not run on Enterprise Server.
    - name: Upload the report
      if: >-
        always() && inputs.artifact != '' && steps.report.outputs.html != '' &&
        (github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com'))
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        include-hidden-files: true
        path: |
          ${{ steps.report.outputs.html }}
          ${{ steps.report.outputs.json }}
