name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python run.py bundle
      - name: Play and print both examples with the bundle
        run: |
          for example in example-combat pisky; do
            dist/recordsheet/recordsheet play "$example"
            dist/recordsheet/recordsheet print "$example" -o "$example.pdf"
          done
      - name: Pack it, keeping links and permissions
        run: tar -czf "recordsheet-$RUNNER_OS.tar.gz" -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: recordsheet-${{ runner.os }}
          path: recordsheet-*.tar.gz
