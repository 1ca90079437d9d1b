#!/bin/sh
# Fuzzes under ASan and UBSan: tests/fuzz/run.sh [BUILD FOLDER [SECONDS A TARGET [TARGET...]]]
# The build is one of its own, since all of the library is compiled for coverage. What breaks a target is left in its
# folder "findings"; once that is mended, the input belongs in tests/fuzz/inputs.
set -eu
cd "$(dirname "$0")/../.."
build=${1:-build-fuzz}
seconds=${2:-600}
shift $(($# < 2 ? $# : 2))
targets=${*:-gltf glb obj mtl stl ply bvh trackers weights timeline parts body network solver packet bind sketch rig}

cmake -B "$build" -G Ninja -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
    -DVRRIG_BUILD_EXAMPLES=OFF -DVRRIG_FUZZ=ON \
    -DCMAKE_C_FLAGS="-O2 -gline-tables-only" -DVRRIG_SANITIZE=address,undefined,fuzzer-no-link \
    >/dev/null
mkdir -p "$build/findings"
for target in $targets; do
    cmake --build "$build" --target "fuzz_$target" >/dev/null
    log=$build/$target.log
    case $target in
    body) longest=80000 ;;     # The smallest body model takes 71 KB,
    network) longest=300000 ;; # and the pose prior 288 KB.
    *) longest=16384 ;;
    esac
    if ! "$build/tests/fuzz/fuzz_$target" -max_total_time="$seconds" -max_len="$longest" -timeout=120 \
        -dict=tests/fuzz/words.dict -artifact_prefix="$build/findings/$target-" "$build/tests/fuzz/corpus/$target" \
        >"$log" 2>&1; then
        tail -n 60 "$log"
        exit 1
    fi
    echo "$target: $(tail -n 1 "$log")"
done
