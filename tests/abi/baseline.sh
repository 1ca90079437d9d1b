#!/usr/bin/env bash
# Compares the library's ABI with the committed baseline, without suppressions. With --update, rewrites the baseline.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Types come from the debug information, and optimising does not change them.
cmake -B build-abi -DCMAKE_BUILD_TYPE=Debug -DVRRIG_BUILD_TESTS=OFF -DVRRIG_BUILD_EXAMPLES=OFF > /dev/null
cmake --build build-abi --parallel "$(nproc)" --target vrrig > /dev/null
abidw --headers-dir include/vrrig --drop-private-types --drop-undefined-syms --exported-interfaces-only \
    --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --short-locs --type-id-style hash \
    build-abi/lib/libvrrig.so > build-abi/whole.abi

# abidw tells private headers from public ones by their file names, which ours share. So empty the opaque handles here.
handles=$(sed -n 's/^typedef struct \(vrrig_[a-z_]*\) \1;$/\1/p' include/vrrig/*.h | paste -sd '|')
sed -E "/<class-decl name='($handles)' size-in-bits/,/<\/class-decl>/ {
    /<class-decl/!d
    s/size-in-bits='[0-9]+' (.*)(id=.*)>/\1is-declaration-only='yes' \2\/>/
}" build-abi/whole.abi > build-abi/vrrig.abi

if [ "${1:-}" = --update ]; then
    cp build-abi/vrrig.abi tests/abi/vrrig.abi
elif ! abidiff --no-default-suppression tests/abi/vrrig.abi build-abi/vrrig.abi; then
    echo "The ABI has changed. If it has only grown, run tests/abi/baseline.sh --update." >&2
    exit 1
fi
