"""What was written against a release still works. Each release has a folder of frozen programs and lists.

`test_released.py --freeze FOLDER` writes the lists of a new release. What needs Mono, NumPy or the git history is
skipped without them; CI has all three.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VRRIG_BUILD_DIR", SOURCE / "build"))
RELEASES = sorted(Path(__file__).resolve().parent.glob("release-*"))
PYTHON = "/usr/bin/python3"
COMMANDS_WITH_VERBS = {"parts": ("build", "list"), "body": ("build", "measure")}

# Each public name, each parameter that may be given by name, and the place of each that may be given by position.
LIST_PYTHON = """
import inspect, vrrig
def show(name, thing):
    print(name)
    for place, p in enumerate(inspect.signature(thing).parameters.values() if inspect.isfunction(thing) else ()):
        if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY):
            print(name, p.name, *[place] * (p.kind != p.KEYWORD_ONLY))
for name in vrrig.__all__:
    thing = getattr(vrrig, name)
    show(name, thing)
    for member in dir(thing) if inspect.isclass(thing) and not issubclass(thing, (int, dict, Exception)) else ():
        if member == "__init__" or not member.startswith("_"):
            show(f"{name}.{member}", getattr(thing, member))
"""


def run(*words, package=SOURCE, cwd=None):
    variables = {
        "LD_LIBRARY_PATH": str(BUILD / "lib"),
        "VRRIG_LIBRARY": str(BUILD / "lib/libvrrig.so.1"),
        "PYTHONPATH": str(package / "bindings/python/src"),
    }
    done = subprocess.run(words, env={**os.environ, **variables}, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        raise AssertionError(f"{words[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def flags():
    """A line for each option of each command, and for each word that an option chooses from."""
    found = []
    for command in re.findall(r"^  (\w+) ", run(BUILD / "bin/vrrig", "--help"), flags=re.M):
        for words in [[command, verb] for verb in COMMANDS_WITH_VERBS.get(command, ())] or [[command]]:
            usage = run(BUILD / "bin/vrrig", *words, "--help")
            for option, choices in re.findall(r"^  (-[-\w]+)(?: ([a-z\d|]+\|[a-z\d]+))?", usage, flags=re.M):
                found += [" ".join([*words, option, choice]).strip() for choice in {"", *choices.split("|")}]
    return sorted(found)


def listed(release, name):
    """The release that is being made has its lists written last."""
    is_frozen = (release / name).exists() or (release / "commit").exists()
    return set((release / name).read_text().splitlines()) if is_frozen else set()


def has_numpy():
    return Path(PYTHON).exists() and not subprocess.run([PYTHON, "-c", "import numpy"], capture_output=True).returncode


class Released(unittest.TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def trees(self, release):
        """Today's sources, to build a program again; then the release's own, as in a program that was not rebuilt."""
        yield SOURCE
        if not (release / "commit").exists():
            return  # It is the release that is being made.
        commit, archive = (release / "commit").read_text().strip(), self.work / "release.tar"
        export = ["git", "-C", SOURCE, "archive", "-o", archive, commit, "include", "bindings"]
        if not shutil.which("git") or subprocess.run(export, capture_output=True, check=False).returncode:
            self.skipTest(f"the history lacks {commit}")
        shutil.unpack_archive(archive, self.work / commit)
        yield self.work / commit

    def test_c_programs_run(self):
        for release in RELEASES:
            for tree in self.trees(release):
                library = BUILD / "lib/libvrrig.so"
                run(
                    "cc", "-Wall", "-Werror", release / "program.c", f"-I{tree}/include", library, "-o", self.work / "c"
                )
                run(self.work / "c")

    @unittest.skipUnless(has_numpy(), "NumPy is not installed")
    def test_python_programs_run_and_no_name_or_parameter_has_gone(self):
        today = set(run(PYTHON, "-B", "-c", LIST_PYTHON).splitlines())
        for release in RELEASES:
            self.assertEqual(listed(release, "python.txt") - today, set())
            for tree in self.trees(release):
                run(PYTHON, "-B", release / "program.py", package=tree)

    @unittest.skipUnless(shutil.which("mcs"), "Mono is not installed")
    def test_csharp_programs_run(self):
        for release in RELEASES:
            for tree in self.trees(release):
                sources = sorted((tree / "bindings/unity/Runtime/Core").rglob("*.cs"))
                run(
                    "mcs",
                    "-langversion:latest",
                    "-unsafe",
                    "-out:a.exe",
                    release / "Program.cs",
                    *sources,
                    cwd=self.work,
                )
                run("mono", "a.exe", cwd=self.work)

    def test_no_flag_has_gone(self):
        for release in RELEASES:
            self.assertEqual(listed(release, "flags.txt") - set(flags()), set())


if __name__ == "__main__":
    if sys.argv[1:2] == ["--freeze"]:
        Path(sys.argv[2], "flags.txt").write_text("\n".join(flags()) + "\n")
        Path(sys.argv[2], "python.txt").write_text(run(PYTHON, "-B", "-c", LIST_PYTHON))
    else:
        unittest.main()
