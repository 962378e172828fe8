name: Fuzz

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  campaign:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/maven-and-node
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: '25'
          cache: maven
      # A cache entry cannot change, so each run saves a new one and the next restores the newest.
      - uses: actions/cache/restore@v4
        with:
          path: fuzz/work/corpus
          key: fuzz-corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fuzz-corpus-
      - run: fuzz/campaign -t 600
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: fuzz/work/corpus
          key: fuzz-corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: |
            fuzz/work/findings
            fuzz/work/logs
