#!/usr/bin/env bash
# Builds the Unity package, with self-contained plugins for Linux x64 and Windows x64, as a folder and as a tarball.
# Usage: package.sh [LIBVRRIG_SO VRRIG_DLL]. Given the two libraries, it compiles nothing.
# It writes to build-unity/, or to $VRRIG_PACKAGE_DIR, and takes the dependencies from build-sources/, or from
# $VRRIG_SOURCES_DIR.
set -euo pipefail

if [ $# -ne 0 ] && [ $# -ne 2 ]; then
    echo "usage: $0 [LIBVRRIG_SO VRRIG_DLL]" >&2
    exit 2
fi
root=$(realpath "$(dirname "$0")/../..")
linux=$(realpath -m "${1:-$root/build-plugin-linux/lib/libvrrig.so}")
windows=$(realpath -m "${2:-$root/build-plugin-windows/bin/vrrig.dll}")
out=$(realpath -m "${VRRIG_PACKAGE_DIR:-$root/build-unity}")
sources=$(realpath -m "${VRRIG_SOURCES_DIR:-$root/build-sources}")
cd "$root"

bindings/fetch_sources.sh "$sources"
if [ $# -eq 0 ]; then
    for preset in plugin-linux plugin-windows; do
        cmake --preset "$preset" -DVRRIG_SOURCES_DIR="$sources"
        cmake --build "build-$preset" --target vrrig --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
    done
fi

# A player's machine has only the system's own libraries.
check_plugin() {
    local headers others
    headers=$(LC_ALL=C objdump -p "$1")
    grep -q "file format $2" <<< "$headers" || { echo "$1 is not of the format $2" >&2; exit 1; }
    others=$(sed -nE 's/^\s*(NEEDED|DLL Name:)\s+//p' <<< "$headers" | grep -viE "^($3)" || true)
    [ -z "$others" ] || { echo "$1 is not self-contained: it needs ${others//$'\n'/, }" >&2; exit 1; }
}
check_plugin "$linux" elf64-x86-64 'libc\.so|libm\.so|libpthread\.so|ld-linux'
check_plugin "$windows" pei-x86-64 'kernel32|msvcrt|api-ms-win'

package=$out/package
rm -rf "$package"
mkdir -p "$package/Documentation~"
cp -r bindings/unity/{package.json,Runtime} "$package/"
install -D -m 644 "$linux" "$package/Runtime/Plugins/x86_64/libvrrig.so"
install -m 644 "$windows" "$package/Runtime/Plugins/x86_64/vrrig.dll"
cp docs/*.md "$package/Documentation~/"
cp docs/unity.md "$package/Documentation~/index.md"
cp LICENSE "$package/LICENSE.md"
cp CHANGELOG.md "$package/"

notice() {
    printf '\n## %s\n\n' "$1"
    sed 's/^./    &/' "$2"
}
{
    sed 's,](LICENSE),](LICENSE.md),; s,](docs/,](Documentation~/,' NOTICES.md
    notice cglm "$sources/cglm/copyright"
    notice Jansson "$sources/jansson/LICENSE"
    notice meshoptimizer "$sources/meshoptimizer/LICENSE.md"
    mingw=/usr/share/doc/mingw-w64-common/copyright
    if [ -f "$mingw" ]; then
        notice "MinGW-w64, of which the Windows plugin holds only parts of the C runtime" "$mingw"
    else
        echo "warning: $mingw is missing, so the notices lack MinGW-w64's" >&2
    fi
} > "$package/Third Party Notices.md"

python3 -B -m bindings.generator.unity_meta "$package"
name=$(python3 -c 'import json, sys; print("%(name)s-%(version)s" % json.load(sys.stdin))' < "$package/package.json")
tar --sort=name --owner=0 --group=0 --numeric-owner -czf "$out/$name.tgz" -C "$out" package
echo "$out/$name.tgz"
