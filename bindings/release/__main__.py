"""Writes all that a release hands out to build-dist/. It needs Debian 12 on x64 and micromamba."""

import argparse
import hashlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bindings.python import backend

from . import binaries, notices, npm, unity
from .binaries import LINUX, WINDOWS, System
from .tree import ROOT, ReleaseError, run

OUT = ROOT / "build-dist"


def notices_for(system: System) -> str:
    return notices.compose(notices.LIBRARY | notices.COMMAND | (notices.WINDOWS if system is WINDOWS else {}))


def write_sdk(system: System, installed: Path, scratch: Path) -> Path:
    name = f"{backend.STEM}-{system.name}"
    sdk = scratch / name
    shutil.copytree(installed, sdk, symlinks=True)
    shutil.copytree(ROOT / "docs", sdk / "docs")
    for file in "README.md", "CHANGELOG.md", "LICENSE":
        shutil.copyfile(ROOT / file, sdk / file)
    (sdk / "NOTICES.md").write_text(notices_for(system), encoding="utf-8")
    return Path(shutil.make_archive(str(OUT / name), system.archive_format, scratch, name))


def write_wheel(system: System, installed: Path) -> Path:
    native = {Path(name).name: (installed / name).read_bytes() for name in (system.library, system.command)}
    return backend.write_wheel(OUT, system.wheel_tag, native, notices_for(system).encode())


def write_all(scratch: Path) -> Iterator[Path]:
    yield OUT / backend.build_sdist(str(OUT))
    libraries = []
    for system in LINUX, WINDOWS:
        installed = binaries.install(system)
        libraries.append(installed / system.library)
        yield write_sdk(system, installed, scratch)
        yield write_wheel(system, installed)
    yield npm.write(OUT, scratch)
    unity.assemble(scratch / "package", *libraries)
    yield unity.write_tarball(scratch / "package", OUT)
    yield unity.write_branch(scratch / "package", OUT / "unity.git")


def main() -> int:
    argparse.ArgumentParser(prog="python3 -m bindings.release", description=__doc__).parse_args()
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir()
    try:
        run(ROOT / ".ci/install", "build", "release", *([] if shutil.which("npm") else ["node"]))
        with tempfile.TemporaryDirectory() as scratch:
            for path in write_all(Path(scratch)):
                print(path.relative_to(ROOT), flush=True)
    except ReleaseError as error:
        print(error, file=sys.stderr)
        return 1
    files = sorted(path for path in OUT.iterdir() if path.is_file())
    sums = "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in files)
    (OUT / "SHA256SUMS").write_text(sums, encoding="utf-8")
    return 0


sys.exit(main())
