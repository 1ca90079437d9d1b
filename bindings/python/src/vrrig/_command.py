"""The `vrrig` command, which is a C program that the wheel holds."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from ._library import NATIVE, library
from .errors import ArgumentError, Error, FileError

WRONG_USAGE = 2


def find_program() -> str:
    """In a wheel it lies beside the library, and in a build or an installation in the bin folder beside that one's."""
    folders = NATIVE, Path(library._name).parent.parent / "bin"
    if program := shutil.which("vrrig", path=os.pathsep.join(map(str, folders))):
        return program
    raise FileError(f"the vrrig command is not in {NATIVE}: install the wheel, or set VRRIG_LIBRARY")


def draw(glb: bytes, options: Mapping[str, object]) -> bytes:
    """The PNG that `vrrig render` makes. A list repeats its option, and True is a flag."""
    words = []
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None and value is not False:
                words += [f"--{name}"] if value is True else [f"--{name}", str(value)]
    with tempfile.TemporaryDirectory() as folder:
        model, picture = Path(folder, "model.glb"), Path(folder, "picture.png")
        model.write_bytes(glb)
        done = subprocess.run(
            [find_program(), "render", model, "-o", picture, *words], capture_output=True, check=False
        )
        if done.returncode:
            message = done.stderr.decode(errors="replace").strip().replace(str(model), "the model")
            raise (ArgumentError if done.returncode == WRONG_USAGE else Error)(message)
        return picture.read_bytes()
