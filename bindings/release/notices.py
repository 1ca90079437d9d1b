"""The notices that go with a binary: ours, and the licence of all that is built into it."""

import re
import textwrap
from collections.abc import Mapping
from pathlib import Path

from .tree import ROOT, SOURCES, ReleaseError

LIBRARY = {
    "cglm": SOURCES / "cglm/copyright",
    "Jansson": SOURCES / "jansson/LICENSE",
    "meshoptimizer": SOURCES / "meshoptimizer/LICENSE.md",
}
COMMAND = {"stb, in the command only": SOURCES / "stb/copyright"}
WINDOWS = {
    "MinGW-w64, of whose C runtime the Windows binaries hold parts": Path("/usr/share/doc/mingw-w64-common/copyright")
}


def compose(licences: Mapping[str, Path]) -> str:
    # Links into the checkout would lead nowhere in a package.
    text = re.sub(r"\[([^]]+)\]\([^):]+\)", r"\1", (ROOT / "NOTICES.md").read_text(encoding="utf-8"))
    for name, path in licences.items():
        if not path.exists():
            raise ReleaseError(f"the notices need {path}, which is missing")
        text += f"\n## {name}\n\n{textwrap.indent(path.read_text(encoding='utf-8'), '    ')}"
    return text
