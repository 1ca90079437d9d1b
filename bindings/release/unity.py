"""The Unity package: as a folder, as a tarball, and as a git branch. bindings/unity/package.sh runs this alone."""

import json
import os
import shutil
import sys
from pathlib import Path

from bindings.generator import unity_meta

from . import binaries, flat_source, notices
from .binaries import LINUX, WINDOWS
from .tree import ROOT, ReleaseError, run

PACKAGE = ROOT / unity_meta.PACKAGE
MANIFEST = json.loads((PACKAGE / "package.json").read_text(encoding="utf-8"))
BRANCH = f"unity-{MANIFEST['version']}"


def assemble(package: Path, linux: Path, windows: Path) -> None:
    binaries.check(linux, LINUX)
    binaries.check(windows, WINDOWS)
    shutil.rmtree(package, ignore_errors=True)
    for folder in "Runtime", "Editor", "Samples~":
        shutil.copytree(PACKAGE / folder, package / folder)
    shutil.copytree(ROOT / "docs", package / "Documentation~")
    flat_source.write(package / "Runtime/Plugins/Source")
    (package / "Runtime/Plugins/x86_64").mkdir()
    for name, path in {
        "package.json": PACKAGE / "package.json",
        "Runtime/Plugins/x86_64/libvrrig.so": linux,
        "Runtime/Plugins/x86_64/vrrig.dll": windows,
        "Documentation~/index.md": ROOT / "docs/unity.md",
        "LICENSE.md": ROOT / "LICENSE",
        "CHANGELOG.md": ROOT / "CHANGELOG.md",
    }.items():
        shutil.copyfile(path, package / name)
    licences = notices.LIBRARY | notices.WINDOWS
    (package / "Third Party Notices.md").write_text(notices.compose(licences), encoding="utf-8")
    unity_meta.write_all(package)


def write_tarball(package: Path, folder: Path) -> Path:
    """Unity wants the folder in it to be named "package"."""
    tarball = folder / f"{MANIFEST['name']}-{MANIFEST['version']}.tgz"
    owners = "--owner=0", "--group=0", "--numeric-owner"
    run("tar", "--sort=name", *owners, "-czf", tarball, "-C", package.parent, package.name)
    return tarball


def write_branch(package: Path, repository: Path) -> Path:
    """A bare repository whose one commit is the package, to push from. So the binaries never enter main's history."""
    run("git", "init", "--bare", f"--initial-branch={BRANCH}", repository)
    identity = "-c", "user.name=libvrrig", "-c", "user.email="
    git = "git", f"--git-dir={repository}", f"--work-tree={package}", "-c", "core.autocrlf=false", *identity
    run(*git, "add", "--all", "--force", cwd=package)  # Many people have git ignore *~ and *.so.
    run(*git, "commit", "--no-gpg-sign", "--message", f"Release the Unity package {MANIFEST['version']}", cwd=package)
    return repository


def main(arguments: list[str]) -> int:
    if len(arguments) not in (0, 2):
        print("usage: package.sh [LIBVRRIG_SO VRRIG_DLL]", file=sys.stderr)
        return 2
    out = Path(os.environ.get("VRRIG_PACKAGE_DIR", ROOT / "build-unity")).absolute()
    try:
        given = [Path(argument).absolute() for argument in arguments]
        linux, windows = given or [binaries.install(system) / system.library for system in (LINUX, WINDOWS)]
        assemble(out / "package", linux, windows)
        print(write_tarball(out / "package", out))
    except ReleaseError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
