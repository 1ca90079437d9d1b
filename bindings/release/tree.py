"""The checkout, and running its tools."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = Path(os.environ.get("VRRIG_SOURCES_DIR", ROOT / "build-sources")).resolve()


class ReleaseError(Exception):
    """What went wrong, in words for whoever makes the release."""


def run(*words: str | Path, cwd: Path = ROOT) -> str:
    """Gives a command's output, and shows it only if the command fails."""
    done = subprocess.run(words, cwd=cwd, env={**os.environ, "LC_ALL": "C.UTF-8"}, capture_output=True, text=True)
    if done.returncode:
        raise ReleaseError(f"{' '.join(map(str, words))} failed:\n{(done.stdout + done.stderr)[-8000:]}")
    return done.stdout


def build(folder: Path, *targets: str) -> None:
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
    run("cmake", "--build", folder, "--parallel", jobs, "--target", *targets)
