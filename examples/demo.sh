#!/usr/bin/env bash
# Installs what is missing, builds the library and the command, and runs the demo. Arguments go to `vrrig demo`.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install build
cmake -B build -DVRRIG_BUILD_TESTS=OFF --log-level=WARNING
cmake --build build --parallel "$(nproc)"
build/bin/vrrig demo "$@"
