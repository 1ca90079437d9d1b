#!/usr/bin/env bash
# Builds the Unity package alone, as a folder and as a tarball; `python3 -m bindings.release` builds it with the rest.
# Usage: package.sh [LIBVRRIG_SO VRRIG_DLL]. Given the two libraries, it compiles neither.
# It writes to build-unity/, or to $VRRIG_PACKAGE_DIR, and takes the dependencies from build-sources/, or from
# $VRRIG_SOURCES_DIR.
set -euo pipefail

PYTHONPATH=$(realpath "$(dirname "$0")/../..") exec python3 -B -m bindings.release.unity "$@"
