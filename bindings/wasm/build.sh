#!/usr/bin/env bash
# Builds build-wasm/vrrig.wasm. Without Emscripten on the PATH, installs conda-forge's into build-tools with micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

if ! command -v emcmake > /dev/null; then
    emscripten=$PWD/build-tools/emscripten
    if [ ! -e "$emscripten/bin/emcmake" ]; then
        command -v micromamba > /dev/null || { echo "Put Emscripten or micromamba on the PATH." >&2; exit 1; }
        echo "Installing Emscripten into $emscripten"
        micromamba create --quiet --yes --prefix "$emscripten" --channel conda-forge emscripten=3.1.58
    fi
    PATH=$emscripten/bin:$PATH
fi

bindings/fetch_sources.sh
[ -e build-wasm/cmake_install.cmake ] || emcmake cmake -Wno-dev -S bindings/wasm -B build-wasm > /dev/null
echo "Building build-wasm/vrrig.wasm"
cmake --build build-wasm --parallel "$(getconf _NPROCESSORS_ONLN)"
