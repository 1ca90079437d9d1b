"""The library and its dependencies as source that compiles with no flags. Run as a module, it writes it to a folder.

Unity copies source plugins into one folder and gives them neither include paths nor definitions. So each file gets a
name of its own, includes are rewritten to those names, and what the build passes as flags is written into the files.
"""

import json
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .tree import ROOT, SOURCES, ReleaseError, run

OUR_TARGET = "vrrig_objects"
BUNDLED_TARGETS = ("vrrig_jansson", "vrrig_meshoptimizer")
INCLUDE = re.compile(r'^(\s*#\s*include\s*)[<"]([^>"]+)[>"]', re.MULTILINE)
BUNDLED_NAME = re.compile(
    r"\b(?:json|jsonp|jansson|hashtable|strbuffer|utf8|meshopt)_\w+|\b(?:meshopt|do_deep_copy|do_object_update_recursive)\b"
)
PRELUDE_NAME = "vrrig_prelude.h"
PRELUDE = """\
// What the library's own build says with flags.
#pragma once

// No contraction into fused multiply-adds, so that a result does not depend on the processor.
#pragma STDC FP_CONTRACT OFF

// POSIX's calls, also where the compiler is told to keep to ISO C.
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif

// Another plugin in the same player may hold its own jansson or meshoptimizer.
"""


@dataclass(frozen=True)
class Unit:
    path: Path
    is_bundled: bool
    includes: tuple[Path, ...]
    definitions: tuple[str, ...]


def units_of(build: Path) -> Iterator[Unit]:
    """What a self-contained build compiles into the library."""
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"].replace("-isystem ", "-I"))
        target = Path(words[words.index("-o") + 1].partition(".dir/")[0]).name
        if target in (OUR_TARGET, *BUNDLED_TARGETS):
            includes = tuple(Path(word[2:]) for word in words if word.startswith("-I"))
            definitions = tuple(word[2:] for word in words if word.startswith("-D"))
            yield Unit(Path(entry["file"]), target != OUR_TARGET, includes, definitions)


def flat_name(path: Path, build: Path) -> str:
    bases = build / "lib", SOURCES, ROOT / "include/vrrig", ROOT / "lib"
    parts = next(path.relative_to(base).parts for base in bases if path.is_relative_to(base))
    return "_".join(["vrrig", *(part for part in parts if part not in ("src", "include"))]).replace(".network", "")


def preamble(unit: Unit) -> str:
    lines = [f'#include "{PRELUDE_NAME}"']
    for name, _, value in (definition.partition("=") for definition in unit.definitions):
        lines += [f"#undef {name}", f"#define {name} {value or 1}"]
    if unit.is_bundled:
        lines.append('#pragma clang diagnostic ignored "-Weverything"')
    return "\n".join([*lines, ""])


class Flattener:
    def __init__(self, build: Path) -> None:
        self.build = build
        self.origins: dict[str, Path] = {}
        self.texts: dict[str, str] = {}

    def add(self, path: Path, unit: Unit) -> str:
        """Takes in a file and all that it includes, and gives its new name."""
        path = path.resolve()
        name = flat_name(path, self.build)
        if name in self.origins:
            if self.origins[name] != path:
                raise ReleaseError(f"{path} and {self.origins[name]} would both be {name}: rename one")
            return name
        self.origins[name] = path

        def rewrite(line: re.Match[str]) -> str:
            folders = (path.parent, *unit.includes) if line[0].endswith('"') else unit.includes
            found = next((folder / line[2] for folder in folders if (folder / line[2]).is_file()), None)
            return f'{line[1]}"{self.add(found, unit)}"' if found else line[0]

        self.texts[name] = INCLUDE.sub(rewrite, path.read_text(encoding="utf-8"))
        return name

    def renames(self) -> str:
        bundled = "\n".join(text for name, text in self.texts.items() if self.origins[name].is_relative_to(SOURCES))
        names = set(BUNDLED_NAME.findall(bundled)) - set(re.findall(r"#\s*define\s+(\w+)", bundled))
        return "".join(f"#define {name} vrrigi_bundled_{name}\n" for name in sorted(names))


def write(folder: Path) -> None:
    run(ROOT / "bindings/fetch_sources.sh", SOURCES)
    with tempfile.TemporaryDirectory() as scratch:
        build = Path(scratch).resolve()
        run("cmake", "--preset", "plugin-linux", "-B", build, f"-DVRRIG_SOURCES_DIR={SOURCES}")
        for network in (ROOT / "lib").rglob("*.network"):
            run("cmake", f"-DNETWORK={network}", f"-DSOURCE={build}/lib/{network.name}.c", "-P", "lib/nn/embed.cmake")
        flat = Flattener(build)
        for unit in units_of(build):
            name = flat.add(unit.path, unit)
            flat.texts[name] = preamble(unit) + flat.texts[name]
    folder.mkdir(parents=True)
    for name, text in {**flat.texts, PRELUDE_NAME: PRELUDE + flat.renames()}.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
