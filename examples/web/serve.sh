#!/usr/bin/env bash
# Builds the library and the page, and serves them on localhost: examples/web/serve.sh [PORT]
set -euo pipefail
cd "$(dirname "$0")"

../../bindings/wasm/build.sh
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --loglevel=error
exec node --import tsx tools/serve.ts "$@"
