name: Maven and Node.js
description: Installs the versions that the build requires, which are newer than a runner's own.
runs:
  using: composite
  steps:
    - uses: stCarolas/setup-maven@v5
      with:
        maven-version: '3.10.3'
    - uses: actions/setup-node@v4
      with:
        node-version: '26'
