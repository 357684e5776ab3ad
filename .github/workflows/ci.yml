name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Lint and test on Linux
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init --shm-size=2g
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  package:
    name: Build the downloads
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates xz-utils
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mlugg/setup-zig@v2
        with:
          version: 0.15.2
          use-cache: false
      - uses: actions/cache@v4
        with:
          path: .cache
          key: package-${{ hashFiles('packaging/sources.txt', 'packaging/steps/*', 'packaging/zig-*') }}
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  run:
    name: Test the ${{ matrix.target }} download
    needs: package
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x86_64, runner: ubuntu-24.04 }
          - { target: linux-arm64, runner: ubuntu-24.04-arm }
          - { target: windows-x86_64, runner: windows-2025 }
          - { target: macos-arm64, runner: macos-15 }
          - { target: macos-x86_64, runner: macos-15-intel }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - name: Install the ffmpeg that makes the test videos
        run: |
          case $RUNNER_OS in
          Linux) sudo apt-get update && sudo apt-get install -y --no-install-recommends ffmpeg ;;
          macOS) brew install ffmpeg ;;
          Windows) choco install --no-progress ffmpeg ;;
          esac
      - name: Unpack and test
        env:
          TARGET: ${{ matrix.target }}
        run: |
          if [[ $RUNNER_OS == Windows ]]; then
            SILKMETER=$(echo dist/*.exe)
          else
            tar -xzf dist/silkmeter-*-"$TARGET".tar.gz
            SILKMETER=$(echo silkmeter-*/silkmeter)
          fi
          export SILKMETER
          node --test packaging/proofs/download.test.mjs tests/e2e/{export,gate}.test.mjs

  release:
    name: Attach the downloads to the tag
    if: github.ref_type == 'tag'
    needs: [test, run]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # Fails if the tag is not the version in meson.build.
          test -f "silkmeter-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
