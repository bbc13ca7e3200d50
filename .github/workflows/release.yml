# A tag such as v1.2.0 publishes an archive for each desktop, and builds the site for site.yml to publish.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: python3 packaging/version.py "$GITHUB_REF_NAME"

  archive:
    needs: version
    strategy:
      matrix:
        include:
          # A program runs on the glibc that built it and on later ones, so this container is old.
          - system: ubuntu-latest
            container: ubuntu:22.04
          - system: windows-latest
          - system: macos-latest
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    steps:
      - name: Install git and rustup in the container
        if: matrix.container
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends ca-certificates curl git
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        if: ${{ !matrix.container }}
        with:
          python-version: "3.13"
      - run: rustup update stable
      - run: scripts/dist
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.system }}
          path: dist/dragons-hollow-*
          if-no-files-found: error

  site:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: scripts/web
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist/web
          if-no-files-found: error

  publish-archives:
    needs: [archive, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dragons-hollow-*
        env:
          GH_TOKEN: ${{ github.token }}
