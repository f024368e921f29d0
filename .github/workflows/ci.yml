name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: bash .ci/run

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Check that the tag is the manifest's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version module.json)"
      - run: npm ci
      - run: npm run package
      - run: gh release create "$GITHUB_REF_NAME" make-and-mend.zip dist/module.json --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
