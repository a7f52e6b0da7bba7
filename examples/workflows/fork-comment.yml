name: format-eval comment

on: # zizmor: ignore[dangerous-triggers] runs none of the pull request's files
  workflow_run:
    workflows: [format-eval]
    types: [completed]

permissions: {}

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read # to download the run
      pull-requests: write # to comment
    steps:
      # The default branch, for the suite's name. Never check out the pull request here.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: org/format-eval@v1
        with:
          mode: comment
