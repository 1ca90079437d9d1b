"""The main job from end to end: a bare mesh becomes a tracked avatar that other programs can play."""

import csv
import json
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import DATA, VRRIG, CommandTest, needs_data
from picture import Picture, png_size

PATH = "/usr/bin" + os.pathsep + os.environ.get("PATH", "")  # Debian's Blender must find Debian's Python first
needs_blender = unittest.skipUnless(shutil.which("blender", path=PATH), "Blender is not installed")


def tracker_at(path, role, time):
    with path.open() as file:
        row = min((r for r in csv.DictReader(file) if r["role"] == role), key=lambda r: abs(float(r["time"]) - time))
    return [float(row[axis]) for axis in "xyz"]


class Demo(CommandTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        done = subprocess.run(
            [VRRIG, "demo", "--detail", "1"], cwd=folder.name, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr
        cls.demo = Path(folder.name) / "demo"
        cls.listed = [line.split()[0] for line in done.stdout.splitlines()]

    def test_lists_the_files_that_it_writes(self):
        self.assertEqual(sorted(self.listed), sorted(f"demo/{file.name}" for file in self.demo.iterdir()))
        for name in ("overview.png", "motion.png", "twist.png"):
            self.assertGreater(min(png_size(self.demo / name)), 400)

    def test_its_inputs_go_through_rig_track_and_render(self):
        self.vrrig("rig", self.demo / "mannequin.glb", "-o", "rigged.glb")
        self.vrrig(
            "track",
            "rigged.glb",
            self.demo / "trackers.csv",
            "--calibration",
            self.demo / "calibration.csv",
            "-o",
            "tracked.glb",
        )
        self.vrrig("render", "tracked.glb", "-o", "out.png", "--strip", 2, "--until", 7.7, "--size", "80,120")
        skin = Picture(self.folder / "out.png").where(lambda red, green, blue: red > blue + 20)
        standing, crouching = (min(y for x, y in skin if x // 80 == panel) for panel in (0, 1))
        self.assertGreater(crouching, standing + 15)

    def test_refuses_a_folder_that_it_cannot_make(self):
        (self.folder / "taken").touch()
        self.refused("demo", "-o", "taken", cause="taken")

    def assert_blender_follows(self, avatar, trackers, times):
        script = Path(__file__).with_name("blender_play.py")
        words = ["blender", "-b", "--factory-startup", "-t", "1", "-P", script, "--", avatar, *map(str, times)]
        done = subprocess.run(words, env={**os.environ, "PATH": PATH}, capture_output=True, text=True, check=False)
        # Blender exits with 0 even if the script fails.
        frames = [json.loads(line[6:]) for line in done.stdout.splitlines() if line.startswith("FRAME ")]
        self.assertEqual(len(frames), len(times), done.stdout + done.stderr)
        for time, frame in zip(times, frames, strict=True):
            for role in ("head", "leftHand", "rightHand"):
                self.assertLess(math.dist(frame["skin"][role], tracker_at(trackers, role, time)), 0.13, (role, time))
            self.assertAlmostEqual(frame["lowest"], 0, delta=0.1)

    @needs_blender
    def test_blender_plays_the_avatar(self):
        self.assert_blender_follows(self.demo / "avatar.glb", self.demo / "trackers.csv", [2, 7.5, 10])

    @needs_blender
    @needs_data
    def test_blender_plays_a_real_character_dancing(self):
        dance = DATA / "motion" / "devices" / "dance.csv"
        self.vrrig("rig", DATA / "characters" / "rocketbox-male-01.glb", "-o", "rigged.glb")
        self.vrrig("track", "rigged.glb", dance, "-o", "dance.glb")
        self.assert_blender_follows(self.folder / "dance.glb", dance, [2, 5, 9])


if __name__ == "__main__":
    unittest.main()
