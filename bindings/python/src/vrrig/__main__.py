"""Starts the `vrrig` command, which is a C program that the wheel holds."""

import os
import signal
import subprocess
import sys
from typing import NoReturn

from ._library import NATIVE


def main() -> NoReturn:
    program = NATIVE / ("vrrig.exe" if sys.platform == "win32" else "vrrig")
    if not program.exists():
        sys.exit(f"vrrig: this package was not installed from a wheel, so it lacks {program}")
    if sys.platform == "win32":  # There, exec would return to the shell at once.
        sys.exit(subprocess.call([program, *sys.argv[1:]]))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that.
    os.execv(program, ["vrrig", *sys.argv[1:]])


if __name__ == "__main__":
    main()
