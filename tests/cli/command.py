"""Runs the built command in a folder of its own, as a user would."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VRRIG_BUILD_DIR", SOURCE / "build"))
DATA = Path(os.environ.get("VRRIG_DATA_DIR", SOURCE.parent / "shared")).resolve()
VRRIG = BUILD / "bin" / "vrrig"

needs_data = unittest.skipUnless((DATA / "characters").is_dir(), f"the real data is not here ({DATA})")


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_vrrig(self, *words):
        return subprocess.run([VRRIG, *map(str, words)], cwd=self.folder, capture_output=True, text=True, check=False)

    def vrrig(self, *words):
        """The command must succeed. Returns what it printed."""
        done = self.run_vrrig(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def refused(self, *words, cause, status=1):
        """The command must name the cause on its first line, and leave the folder as it was."""
        before = sorted(self.folder.rglob("*"))
        done = self.run_vrrig(*words)
        self.assertEqual(done.returncode, status, done.stderr)
        lines = done.stderr.splitlines()
        self.assertIn(cause, lines[0])
        if status == 1:
            self.assertEqual(len(lines), 1, done.stderr)
        self.assertEqual(sorted(self.folder.rglob("*")), before)
