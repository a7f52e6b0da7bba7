# Samples the models every night, and shows the last 30 nights: flips, drift and suspect tasks.
name: format-eval nightly

on:
  schedule:
    - cron: "17 3 * * *"

permissions: {}

jobs:
  nightly:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read # to download earlier runs
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: eval
        uses: org/format-eval@v1
        with:
          out: runs/tonight
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - if: always() && steps.eval.outputs.out
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ steps.eval.outputs.artifact-name }}
          path: ${{ steps.eval.outputs.out }}
      - id: history
        name: Show the history
        if: ${{ !cancelled() && steps.eval.outputs.results }}
        env:
          GH_TOKEN: ${{ github.token }}
          ARTIFACT: ${{ steps.eval.outputs.artifact-name }}
        run: |
          set -o pipefail
          for run in $(gh run list --workflow "$GITHUB_WORKFLOW" --status completed --limit 29 \
              --json databaseId --jq '.[].databaseId'); do
            gh run download "$run" --name "$ARTIFACT" --dir "runs/$run" || echo "Run $run left no results."
          done
          docker run --rm --user "$(id -u)" --volume "$PWD:/work" ghcr.io/org/format-eval:v1 \
            history runs --chart history.svg | sed 's/^/    /' >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && steps.history.outcome == 'success' }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: history
          path: history.svg
