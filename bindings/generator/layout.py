"""Asks the C compiler how it lays out each struct, so that each binding can test its own layout against that."""

from __future__ import annotations

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from .api import Api, Struct


def probe_source(api: Api) -> str:
    lines = ["#include <stddef.h>", "#include <stdio.h>"]
    lines += [f"#include <vrrig/{header.name}.h>" for header in api.headers]
    lines.append("int main(void) {")
    for struct in api.all(Struct):
        lines.append(f'printf("{struct.name} 0 %zu\\n", sizeof({struct.name}));')
        for field in struct.fields:
            measures = f"offsetof({struct.name}, {field.name}), sizeof((({struct.name} *)0)->{field.name})"
            lines.append(f'printf("{struct.name}.{field.name} %zu %zu\\n", {measures});')
    return "\n".join([*lines, "}", ""])


def measure(api: Api, include: Path) -> str:
    """Gives the line "STRUCT 0 SIZE" for each struct, and after it "STRUCT.FIELD OFFSET SIZE" for each field."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "layout.c"), Path(folder, "layout")
        source.write_text(probe_source(api), encoding="utf-8")
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, f"-I{include}", source, "-o", program], check=True)
        return subprocess.run([program], check=True, capture_output=True, text=True).stdout
