#!/usr/bin/env bash
# Builds release 1.0 from the git history, and times build/ against it in one run.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [ ! -e build-release/build/lib/libvrrig.so ]; then
    mkdir -p build-release
    git archive "$(cat tests/abi/release-1.0/commit)" | tar -x -C build-release
    cmake -S build-release -B build-release/build -DVRRIG_BUILD_TESTS=OFF -DVRRIG_BUILD_EXAMPLES=OFF > /dev/null
    cmake --build build-release/build --parallel "$(nproc)" --target vrrig > /dev/null
fi
VRRIG_RELEASE=$PWD/build-release/build/lib/libvrrig.so build/bin/vrrig_bench release release-skin
