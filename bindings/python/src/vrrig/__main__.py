"""Starts the `vrrig` command."""

import os
import signal
import subprocess
import sys
from typing import NoReturn

from ._command import find_program
from .errors import FileError


def main() -> NoReturn:
    try:
        program = find_program()
    except FileError as error:
        sys.exit(f"vrrig: {error}")
    if sys.platform == "win32":  # There, exec would return to the shell at once.
        sys.exit(subprocess.call([program, *sys.argv[1:]]))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that.
    os.execv(program, ["vrrig", *sys.argv[1:]])


if __name__ == "__main__":
    main()
