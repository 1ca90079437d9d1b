"""The library's folders, subfolders and files depend on one another in one direction only."""

import os
import re
import subprocess
import unittest
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VRRIG_BUILD_DIR", SOURCE / "build"))
LIB = SOURCE / "lib"
FILES = sorted(LIB.rglob("*.[ch]"))
TABLE = (SOURCE / "docs/architecture.md").read_text().partition("| `lib/` |")[2].partition("\n\n")[0]
ORDER = [name for cell in re.findall(r"^\| (`.*?) \|", TABLE, flags=re.M) for name in re.findall(r"`(.*?)`", cell)]


def folder_of(file):
    return file.parent.relative_to(LIB).as_posix()


def symbols(file):
    """What a source file defines, and what it uses from others."""
    built = BUILD / "lib/CMakeFiles/vrrig_objects.dir" / f"{file.relative_to(LIB)}.o"
    rows = [line.split() for line in subprocess.check_output(["nm", "-g", built], text=True).splitlines()]
    return {row[-1] for row in rows if row[0] != "U"}, {row[-1] for row in rows if row[0] == "U"}


class Layers(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        tables = {file: symbols(file) for file in FILES if file.suffix == ".c"}
        homes = {name: file for file, (defined, _) in tables.items() for name in defined}
        cls.calls = {file: {homes[name] for name in used if name in homes} for file, (_, used) in tables.items()}

    def test_the_manual_lists_every_folder(self):
        self.assertEqual(sorted(ORDER), sorted({folder_of(file) for file in FILES}))

    def test_a_folder_uses_only_those_above_it_in_the_manual(self):
        for file in FILES:
            included = {LIB / name for name in re.findall(r'#include "(.*?)"', file.read_text())}
            for other in included | self.calls.get(file, set()):
                self.assertLessEqual(ORDER.index(folder_of(other)), ORDER.index(folder_of(file)), f"{file}: {other}")

    def test_no_files_call_one_another_in_a_circle(self):
        self.assertEqual(len(list(TopologicalSorter(self.calls).static_order())), len(self.calls))

    def test_no_two_structs_share_a_name(self):
        names = Counter(name for file in FILES for name in re.findall(r"struct (vrrigi?_\w+) \{", file.read_text()))
        self.assertEqual([name for name, count in names.items() if count > 1], [])


if __name__ == "__main__":
    unittest.main()
