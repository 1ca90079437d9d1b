"""The library and the command for each system, built so that they load on a machine that has nothing installed."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from .tree import ROOT, SOURCES, ReleaseError, build, run

OLDEST_GLIBC = (2, 17)  # The sysroot of .ci/conda, and the wheel's tag below.


@dataclass(frozen=True)
class System:
    name: str
    preset: str
    wheel_tag: str
    library: str  # In an installation, like the next.
    command: str
    binary_format: str
    own_libraries: str  # A pattern for those that every such machine has.
    archive_format: str


LINUX = System(
    name="linux-x64",
    preset="plugin-manylinux",
    wheel_tag="manylinux_2_17_x86_64.manylinux2014_x86_64",
    library="lib/libvrrig.so.1",
    command="bin/vrrig",
    binary_format="elf64-x86-64",
    own_libraries=r"lib(c|m|dl|pthread)\.so|ld-linux",
    archive_format="gztar",
)
WINDOWS = System(
    name="windows-x64",
    preset="plugin-windows",
    wheel_tag="win_amd64",
    library="bin/vrrig.dll",
    command="bin/vrrig.exe",
    binary_format="pei-x86-64",
    own_libraries=r"kernel32|msvcrt|api-ms-win",
    archive_format="zip",
)


def check(path: Path, system: System, beside: str = "") -> None:
    """Refuses a binary that some machine of its system could not load. `beside` is a library that comes with it."""
    headers = run("objdump", "-p", path)
    if f"file format {system.binary_format}" not in headers:
        raise ReleaseError(f"{path} is not of the format {system.binary_format}")
    needed = re.findall(r"^\s*(?:NEEDED|DLL Name:)\s+(\S+)", headers, re.MULTILINE)
    if others := [name for name in needed if name != beside and not re.match(system.own_libraries, name.lower())]:
        raise ReleaseError(f"{path} is not self-contained: it needs {', '.join(others)}")


def check_glibc(path: Path) -> None:
    versions = re.findall(r"\bGLIBC_(\d+)\.(\d+)", run("objdump", "-p", path))
    newest = max(((int(major), int(minor)) for major, minor in versions), default=OLDEST_GLIBC)
    if newest > OLDEST_GLIBC:
        raise ReleaseError(f"{path} needs glibc {newest[0]}.{newest[1]}: build it with the preset {LINUX.preset}")


def install(system: System) -> Path:
    """Builds the library and the command, and gives the folder that they are installed in."""
    run(ROOT / "bindings/fetch_sources.sh", SOURCES)
    if system is LINUX:
        run(ROOT / ".ci/conda", "sysroot")
    folder = ROOT / f"build-{system.preset}"
    options = [
        "-DVRRIG_BUILD_EXAMPLES=ON",
        "-DVRRIG_ASSIMP=OFF",  # It would serve only a machine with this one's version of Assimp.
        "-DCMAKE_INSTALL_RPATH=$ORIGIN",  # In a wheel the library lies beside the command.
        "-DCMAKE_INSTALL_LIBDIR=lib",
    ]
    run("cmake", "--preset", system.preset, f"-DVRRIG_SOURCES_DIR={SOURCES}", *options)
    build(folder, "vrrig_cli", "vrrig_static")
    prefix = folder / "installed"
    shutil.rmtree(prefix, ignore_errors=True)
    run("cmake", "--install", folder, "--strip", "--prefix", prefix)
    for name in system.library, system.command:
        check(prefix / name, system, beside=Path(system.library).name)
        check_glibc(prefix / name)
    return prefix
