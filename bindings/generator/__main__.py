"""Run `python3 -m bindings.generator` at the root after changing a public header."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from . import csharp, layout, python, reference, typescript, unity_meta
from .parse import HeaderError, parse

ROOT = Path(__file__).resolve().parents[2]
EMITTERS = (python.emit, csharp.emit, typescript.emit, reference.emit, unity_meta.emit)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bindings.generator", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    mode.add_argument("--layout", action="store_true", help="print the C compiler's offsets and sizes of the structs")
    arguments = parser.parse_args()

    try:
        api = parse(ROOT / "include/vrrig")
    except HeaderError as error:
        print(error, file=sys.stderr)
        return 1
    if arguments.layout:
        print(layout.measure(api, ROOT / "include"), end="")
        return 0

    files = {ROOT / name: text for emit in EMITTERS for name, text in emit(api).items()}
    stale = [path for path, text in files.items() if not path.exists() or path.read_text(encoding="utf-8") != text]
    for path in stale:
        if arguments.check:
            print(f"{path.relative_to(ROOT)} is out of date: run {parser.prog}", file=sys.stderr)
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(files[path], encoding="utf-8", newline="\n")
    return 1 if stale and arguments.check else 0


sys.exit(main())
