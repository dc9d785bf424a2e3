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
        # A Linux bundle needs a C library as new as its builder's, so that is an old Ubuntu.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import recordsheet; print(recordsheet.__version__, end="")')"
      - uses: ./.github/actions/linux-libraries
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python run.py bundle
      - name: Play and print both examples with the bundle
        run: |
          for example in example-combat pisky; do
            dist/recordsheet/recordsheet play "$example"
            dist/recordsheet/recordsheet print "$example" -o "$example.pdf"
          done
      - uses: actions/upload-artifact@v4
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
      - uses: actions/download-artifact@v4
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
