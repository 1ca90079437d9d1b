"""Finds and loads the shared library."""

import ctypes
import os
import sys
from pathlib import Path
from typing import Any

NATIVE = Path(__file__).with_name("native")  # Where a wheel holds the library and the command.
FILE_NAME = {"win32": "vrrig.dll", "darwin": "libvrrig.1.dylib"}.get(sys.platform, "libvrrig.so.1")


def _load() -> ctypes.CDLL:
    bundled = NATIVE / FILE_NAME
    path = os.environ.get("VRRIG_LIBRARY") or (str(bundled) if bundled.exists() else FILE_NAME)
    try:
        return ctypes.CDLL(path)
    except OSError as error:
        raise ImportError(f"cannot load libvrrig ({error}): install the wheel, or set VRRIG_LIBRARY") from error


library = _load()


class Opaque(ctypes.c_void_p):
    """The base of each handle's C type."""


def bind(name: str, result: Any, *parameters: Any) -> Any:
    """The library's function of that name and type. It releases the interpreter's lock while it runs."""
    try:
        return ctypes.CFUNCTYPE(result, *parameters)((name, library))
    except AttributeError as error:
        raise ImportError(f"{library._name} lacks {name}: it is older than this package, or runtime-only") from error
