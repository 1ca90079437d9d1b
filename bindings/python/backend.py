"""Builds the wheel and the source archive (PEP 517). It needs CMake and a C compiler, and no Python package.

The wheel is self-contained if bindings/fetch_sources.sh has been run; else it uses the system's libraries. The
variable CMAKE_ARGS adds to CMake's arguments.
"""

import base64
import hashlib
import io
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "bindings/python/src/vrrig"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CORE_HEADER = (ROOT / "include/vrrig/core.h").read_text(encoding="utf-8")
VERSION = ".".join(re.findall(r"#define VRRIG_VERSION_[A-Z]+ (\d+)", CORE_HEADER))
STEM = f"{PROJECT['name']}-{VERSION}"
SOURCE_FOLDERS = (".ci", ".github", "bindings", "docs", "examples", "include", "lib", "pkgconfig", "tests")
SOURCE_FILES = (".clang-*", ".gitattributes", ".gitignore", "CMake*", "*.md", "*.toml", "LICENSE")
NATIVE_FILES = {
    "win32": ("bin/vrrig.exe", "bin/vrrig.dll"),
    "darwin": ("bin/vrrig", "lib/libvrrig.1.dylib"),
}.get(sys.platform, ("bin/vrrig", "lib/libvrrig.so.1"))


def files_in(folder: Path, *patterns: str) -> list[Path]:
    matches = [match for pattern in patterns for match in folder.glob(pattern)]
    paths = {path for match in matches for path in (match, *match.rglob("*"))}
    return sorted(path for path in paths if path.is_file() and {"__pycache__", "node_modules"}.isdisjoint(path.parts))


def metadata() -> bytes:
    fields = [
        "Metadata-Version: 2.1",
        f"Name: {PROJECT['name']}",
        f"Version: {VERSION}",
        f"Summary: {PROJECT['description']}",
        f"License: {PROJECT['license']}",
        f"Requires-Python: {PROJECT['requires-python']}",
        *(f"Requires-Dist: {requirement}" for requirement in PROJECT["dependencies"]),
        "Description-Content-Type: text/markdown",
    ]
    return "\n".join([*fields, "", ""]).encode() + (ROOT / str(PROJECT["readme"])).read_bytes()


def compile_native() -> dict[str, bytes]:
    """The command and the library, by their names. The command looks for the library beside itself."""
    options = [
        "-DVRRIG_BUILD_TESTS=OFF",
        f"-DVRRIG_SELF_CONTAINED={(ROOT / 'build-sources/complete').exists()}",
        "-DCMAKE_BUILD_WITH_INSTALL_RPATH=ON",
        "-DCMAKE_INSTALL_LIBDIR=bin",
        *shlex.split(os.environ.get("CMAKE_ARGS", "")),
    ]
    environment = {"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count() or 1), **os.environ}
    with tempfile.TemporaryDirectory(prefix="build-wheel-", dir=ROOT) as build:
        subprocess.run(["cmake", "-S", ROOT, "-B", build, *options], check=True)
        subprocess.run(["cmake", "--build", build, "--target", "vrrig_cli"], check=True, env=environment)
        return {Path(name).name: Path(build, name).read_bytes() for name in NATIVE_FILES}


def record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def write_wheel(folder: Path, platform: str, native: dict[str, bytes], notices: bytes) -> Path:
    """`platform` is a tag, or several with dots between them."""
    tags = "".join(f"Tag: py3-none-{each}\n" for each in platform.split("."))
    info = f"{STEM}.dist-info"
    scripts = "".join(f"{name} = {target}\n" for name, target in PROJECT["scripts"].items())
    files = {
        **{path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in files_in(PACKAGE, "*")},
        **{f"vrrig/native/{name}": data for name, data in native.items()},
        f"{info}/licenses/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{info}/licenses/NOTICES.md": notices,
        f"{info}/METADATA": metadata(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nGenerator: vrrig\nRoot-Is-Purelib: false\n{tags}".encode(),
        f"{info}/entry_points.txt": f"[console_scripts]\n{scripts}".encode(),
    }
    files[f"{info}/RECORD"] = "".join([*(record_line(*item) for item in files.items()), f"{info}/RECORD,,\n"]).encode()

    wheel = folder / f"{STEM}-py3-none-{platform}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name.startswith("vrrig/native/") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
    return write_wheel(Path(wheel_directory), platform, compile_native(), (ROOT / "NOTICES.md").read_bytes()).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    sdist = Path(sdist_directory, f"{STEM}.tar.gz")
    with tarfile.open(sdist, "w:gz") as archive:
        for path in files_in(ROOT, *SOURCE_FOLDERS, *SOURCE_FILES):
            archive.add(path, f"{STEM}/{path.relative_to(ROOT).as_posix()}")
        entry = tarfile.TarInfo(f"{STEM}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return sdist.name
