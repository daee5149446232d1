# Builds what a release hands out, on three systems, and publishes the viewer on GitHub Pages.
#
# UNTESTED: this has passed actionlint, but has never run on GitHub, and scripts/build-release has run only on Linux.
# In the repository's settings, the source of Pages must be "GitHub Actions", and its environment must allow tags.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - run: rustup update stable --no-self-update
      - run: scripts/build-release
      - name: Count with the wheel and with the program
        working-directory: target/dist
        run: |
          python -m pip install --no-index ./*.whl
          python -c 'import queens; assert queens.count(16) == 14772512'
          tar -xzf ./queens-*-"$(rustc --print host-tuple)".tar.gz --strip-components=1 -C ..
          test "$(../queens count 16)" = 14772512
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist

  site:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: ubuntu-latest
      - run: tar -xzf queens-*-site.tar.gz
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
