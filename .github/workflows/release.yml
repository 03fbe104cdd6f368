# Builds a wheel and an archive for each system, and tests each where it was built. A tag also drafts a release of them.
name: release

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
        include:
          # Zig links against glibc 2.17, so that old distributions can run the binary.
          - { name: linux-x86_64, runner: ubuntu-24.04, flags: --zig --compatibility manylinux2014 }
          - { name: linux-aarch64, runner: ubuntu-24.04-arm, flags: --zig --compatibility manylinux2014 }
          - { name: macos-aarch64, runner: macos-15 }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: windows-x86_64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: banrye-${{ matrix.name }}
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: "21" }
      - uses: actions/setup-node@v5
        with: { node-version: "22" }

      - name: Build the wheel
        run: |
          python -m pip install -r .ci/wheel-tools.txt
          maturin build --release --out dist ${{ matrix.flags }}

      - name: Put its binary in an archive
        run: |
          python -m zipfile --extract dist/*.whl unpacked
          mkdir "$NAME"
          cp unpacked/*.data/scripts/banrye* README.md README.ko.md LICENSE-* "$NAME"
          chmod +x "$NAME"/banrye*
          if [[ "$RUNNER_OS" == Windows ]]; then
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi

      - name: Test the archive
        run: |
          python -c 'import shutil, sys; shutil.unpack_archive(sys.argv[1], "tried")' "dist/$NAME".*
          export PATH="$PWD/tried/$NAME:$PATH"
          cd .ci/acceptance
          python -m unittest -v test_commands

      - name: Test the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          cd .ci/acceptance
          python -m unittest -v

      - name: Test with Visual Studio and with Clang
        if: runner.os == 'Windows'
        working-directory: .ci/acceptance
        run: |
          ACCEPTANCE_COMPILER=cl python -m unittest -v
          ACCEPTANCE_COMPILER=clang++ python -m unittest -v

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { path: dist, merge-multiple: true }
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
