"""The manual's C samples compile, its commands use real options, and its links lead somewhere."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VRRIG_BUILD_DIR", SOURCE / "build"))
PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
PRELUDE = "#include <vrrig/vrrig.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"


def samples(language):
    for page in PAGES:
        for text in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), flags=re.S | re.M):
            yield page.name, text


class Manual(unittest.TestCase):
    def test_c_samples_compile(self):
        compiler = ["cc", "-std=c11", "-Wall", "-Werror", "-Wno-unused-function", "-fsyntax-only", "-xc", "-"]
        for page, text in samples("c"):
            done = subprocess.run(
                [*compiler, f"-I{SOURCE / 'include'}"],
                input=PRELUDE + text,
                capture_output=True,
                text=True,
                check=False,
            )
            self.assertEqual(done.returncode, 0, f"{page}: {done.stderr}")

    def test_the_recipes_for_games_work(self):
        recipes = "".join(text for page, text in samples("c") if page == "engines.md")
        with tempfile.TemporaryDirectory() as folder:
            program, play = Path(folder) / "play", SOURCE / "tests/abi/recipes/play.c"
            source = f'{PRELUDE}#include "{play}"\n{recipes}'
            link = [f"-L{BUILD / 'lib'}", f"-Wl,-rpath,{BUILD / 'lib'}", "-lvrrig", "-lm", "-o", program]
            subprocess.run(["cc", f"-I{SOURCE / 'include'}", "-xc", "-", *link], input=source, text=True, check=True)
            done = subprocess.run([program], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_commands_are_well_formed(self):
        """The command reads its arguments in order, so it reaches a --help at the end only if they are right."""
        for page, text in samples("sh"):
            for line in text.replace("\\\n", " ").splitlines():
                words = shlex.split(line, comments=True)
                if words and Path(words[0]).name == "vrrig":
                    done = subprocess.run(
                        [BUILD / "bin/vrrig", *words[1:], "--help"], capture_output=True, text=True, check=False
                    )
                    self.assertEqual(done.returncode, 0, f"{page}: {done.stderr}")

    def test_links_lead_to_files(self):
        for page in [*PAGES, *(SOURCE / "docs/api").glob("*.md")]:
            for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


if __name__ == "__main__":
    unittest.main()
