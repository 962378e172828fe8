name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages, Chromium among them, which Ubuntu has only as a snap.
    container:
      image: debian:12
      options: --privileged # the WebRTC tests make network namespaces
    timeout-minutes: 75
    steps:
      - run: apt-get update -q && apt-get install -qy --no-install-recommends ca-certificates git libatomic1
      - uses: actions/checkout@v4
      - uses: ./.github/actions/maven-and-node
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: '25'
          cache: maven
      - run: git config --global --add safe.directory "$PWD" && .ci/run
