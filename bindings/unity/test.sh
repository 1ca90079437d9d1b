#!/usr/bin/env bash
# Tests the Unity package under Mono, against the library in build/, or in $VRRIG_BUILD_DIR. Arguments go to unittest.
set -euo pipefail
cd "$(dirname "$0")/../.."

VRRIG_LIBRARY=$(realpath "${VRRIG_BUILD_DIR:-build}/lib/libvrrig.so")
export VRRIG_LIBRARY
PYTHONPATH=. exec "${PYTHON:-python3}" -B bindings/unity/Tests~/test_package.py "$@"
