name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    environment: release
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/maven-and-node
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
          server-id: central
          server-username: CENTRAL_USERNAME
          server-password: CENTRAL_PASSWORD
          gpg-private-key: ${{ secrets.GPG_PRIVATE_KEY }}
      # Without these the build would leave out the proxy DLLs.
      - run: sudo apt-get update -q && sudo apt-get install -qy clang lld llvm mingw-w64-common
      - run: mvn -B -ntp versions:set -DnewVersion="${GITHUB_REF_NAME#v}" -DgenerateBackupPoms=false
      - run: env -u CI mvn -B -ntp -Prelease,dist deploy
        env:
          CENTRAL_USERNAME: ${{ secrets.CENTRAL_USERNAME }}
          CENTRAL_PASSWORD: ${{ secrets.CENTRAL_PASSWORD }}
          MAVEN_GPG_PASSPHRASE: ${{ secrets.GPG_PASSPHRASE }}
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md cli/target/w3cs-*.{tar.gz,zip}
        env:
          GH_TOKEN: ${{ github.token }}
