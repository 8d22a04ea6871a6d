# Builds the binary for each system when a version is tagged, and attaches them to a draft release.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  binaries:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with: {go-version-file: go.mod}
      - run: scripts/binaries "$RUNNER_TEMP/dist"
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md "$RUNNER_TEMP"/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
