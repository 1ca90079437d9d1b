#!/usr/bin/env bash
# Unpacks the dependencies' sources, from Debian's packages, for self-contained and cross builds.
# Usage: fetch_sources.sh [FOLDER]. It needs no root, and does nothing if they are there already.
set -euo pipefail

folder=$(realpath -m "${1:-$(dirname "$0")/../build-sources}")
[ ! -e "$folder/complete" ] || [ ! -e "$folder/stb" ] || exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# A private list of the system's own Debian archives, as sources too, leaves the system's apt as it is.
mkdir -p parts lists/partial cache/archives/partial
shopt -s nullglob
for list in /etc/apt/sources.list.d/debian*.sources; do
    sed 's/^Types:.*/Types: deb deb-src/' "$list" > "parts/${list##*/}"
done
if [ -f /etc/apt/sources.list ]; then
    sed -n 's/^deb \(.*\)/deb \1\ndeb-src \1/p' /etc/apt/sources.list > parts/system.list
fi
apt=(apt-get -qq -o Dir::Etc::sourcelist=/dev/null -o "Dir::Etc::sourceparts=$work/parts"
     -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source --download-only meshoptimizer jansson cmocka > /dev/null
"${apt[@]}" download libcglm-dev libstb-dev

for name in meshoptimizer jansson cmocka; do
    mkdir -p "$folder/$name"
    tar -xf "$(ls "$name"_*.orig.tar.* | grep -v '\.asc$')" --strip-components=1 --no-same-owner -C "$folder/$name"
done

# These two are all headers.
for name in cglm stb; do
    dpkg-deb --extract "lib$name"-dev_*.deb "$name"
    mkdir -p "$folder/$name"
    cp -r "$name/usr/include" "$name/usr/share/doc/lib$name-dev/copyright" "$folder/$name/"
done
touch "$folder/complete"
