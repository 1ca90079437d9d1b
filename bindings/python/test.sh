#!/usr/bin/env bash
# Tests the Python package against the library in build/, or in $VRRIG_BUILD_DIR. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."

export VRRIG_LIBRARY=$(realpath "${VRRIG_BUILD_DIR:-build}/lib/libvrrig.so.1")
export MALLOC_PERTURB_=165 # Has glibc spoil freed memory, so that a handle used too late shows.
exec "${PYTHON:-/usr/bin/python3}" -m pytest -q -ra -p no:cacheprovider bindings/python/tests "$@"
