#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install build test
cmake -B build -DVRRIG_BUILD_TESTS=ON --log-level=WARNING "$@"
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure

# CTest shows nothing of a test that passes, so repeat what was left out.
grep -ohE "skipped[: ].*" build/Testing/Temporary/LastTest.log | sort | uniq -c || true
