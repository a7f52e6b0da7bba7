name: format-eval

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: format-eval-${{ github.ref }}

jobs:
  shard:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read # to find the baseline and earlier replies
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: eval
        uses: org/format-eval@v1
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - if: always() && steps.eval.outputs.out
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ steps.eval.outputs.artifact-name }}
          path: ${{ steps.eval.outputs.out }}

  format-eval:
    needs: shard
    if: always() # a skipped job would count as a passed check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read # to download the shards and the baseline
      pull-requests: write # to comment
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: eval
        uses: org/format-eval@v1
        with:
          mode: merge
      - if: always() && steps.eval.outputs.out
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ steps.eval.outputs.artifact-name }}
          path: ${{ steps.eval.outputs.out }}
