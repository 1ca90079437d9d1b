#!/usr/bin/env bash
# Builds the package's source plugin as a player would: all files in one folder, and plain Clang with no flags of ours.
# Usage: build_source.sh TARGET FOLDER, with a target such as aarch64-linux-gnu. It writes FOLDER/libvrrig_source.so.
set -euo pipefail
cd "$(dirname "$0")/../../.."
target=$1 folder=$2

rm -rf "$folder"
python3 -B -m bindings.release.flat_source "$folder"
cd "$folder"
printf '%s\n' *.c *.cpp | xargs -n 1 -P "$(nproc)" ${CMAKE_C_COMPILER_LAUNCHER:-} clang --target="$target" -O2 -fPIC -Werror -c

# The player's other plugins are linked into the same binary.
symbols=$(nm --extern-only --defined-only --format=just-symbols ./*.o)
strays=$(grep -vE 'vrrig|^__clang_|^DW\.ref|:$|^$' <<< "$symbols" || true)
[ -z "$strays" ] || { echo "These symbols could clash with another plugin's:" $strays >&2; exit 1; }

# The tests look into models' JSON, so they must call this copy of jansson, by its usual names.
aliases=$(sed -n 's/^vrrigi_bundled_\(json_.*\)/-Wl,--defsym=\1=&/p' <<< "$symbols")
clang++ --target="$target" -shared -Wl,-z,defs $aliases ./*.o -o libvrrig_source.so
