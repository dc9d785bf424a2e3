name: Release

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  download:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # A Linux bundle needs a C library as new as its builder's, so it is built in Debian 12.
          # run.py is root there, and installs Qt's libraries itself.
          - os: ubuntu-latest
            container: python:3.12-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.12"
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import recordsheet; print(recordsheet.__version__, end="")')"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python run.py bundle
      - name: Play and print both examples with the bundle
        run: |
          for example in example-combat pisky; do
            dist/recordsheet/recordsheet play "$example"
            dist/recordsheet/recordsheet print "$example" -o "$example.pdf"
          done
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ runner.os }}
          path: dist/Recordsheet-[0-9]*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [tests, download]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: download-*
          merge-multiple: true
          path: downloads
      - name: Attach the three downloads to the tag's release
        run: |
          # The release is there already if the tag was made on GitHub's own page.
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "Recordsheet ${GITHUB_REF_NAME#v}" --generate-notes
          gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
