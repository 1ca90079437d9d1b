# The tests, and the builds that Debian cannot make. This file is checked by actionlint, and has not been run.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    name: All checks, and the release
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install --yes bzip2 ca-certificates curl git python3
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Programs are also built against earlier releases.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build-dist

  sources:
    name: The dependencies' sources, from Debian
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates git xz-utils
      - uses: actions/checkout@v4
      - run: bindings/fetch_sources.sh
      - uses: actions/upload-artifact@v4
        with:
          name: sources
          path: build-sources

  plugin:
    name: ${{ matrix.preset }}
    needs: sources
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    strategy:
      fail-fast: false
      matrix:
        include:
          - { preset: plugin-msvc, runner: windows-2022, tests: "ON" }
          - { preset: plugin-macos, runner: macos-14, tests: "ON" }
          - { preset: plugin-ios, runner: macos-14, tests: "OFF" }
          - { preset: plugin-android, runner: ubuntu-24.04, tests: "OFF" } # The runner sets ANDROID_NDK_ROOT.
    env:
      PRESET: ${{ matrix.preset }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: sources
          path: build-sources
      - run: cmake --preset "$PRESET" -DVRRIG_BUILD_TESTS=${{ matrix.tests }}
      - run: cmake --build "build-$PRESET" --config Release --parallel 4 --target vrrig vrrig_static
      - run: cmake --install "build-$PRESET" --config Release --prefix sdk
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.preset }}
          path: sdk
      - if: matrix.tests == 'ON'
        run: |
          cmake --build "build-$PRESET" --config Release --parallel 4
          ctest --test-dir "build-$PRESET" --build-config Release --parallel 4 --output-on-failure

  vcpkg:
    name: The vcpkg port
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: vcpkg install vrrig --overlay-ports=pkgconfig/vcpkg
