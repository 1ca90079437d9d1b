#!/usr/bin/env bash
# Unpacks the dependencies' sources, from Debian's packages, for self-contained and cross builds.
# Usage: fetch_sources.sh [FOLDER]. It needs no root, and does nothing if they are there already.
set -euo pipefail

folder=$(realpath -m "${1:-$(dirname "$0")/../build-sources}")
[ ! -e "$folder/complete" ] || exit 0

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
"${apt[@]}" download libcglm-dev

for name in meshoptimizer jansson cmocka; do
    mkdir -p "$folder/$name"
    tar -xf "$(ls "$name"_*.orig.tar.* | grep -v '\.asc$')" --strip-components=1 --no-same-owner -C "$folder/$name"
done

# cglm is all headers.
dpkg-deb --extract libcglm-dev_*.deb cglm
mkdir -p "$folder/cglm"
cp -r cglm/usr/include cglm/usr/share/doc/libcglm-dev/copyright "$folder/cglm/"
touch "$folder/complete"
