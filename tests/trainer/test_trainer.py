"""Each network trains for a moment on generated data, and the library runs the result. Needs PyTorch."""

import importlib
import os
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from command import BUILD, SOURCE, CommandTest


class Trainer(CommandTest):
    def setUp(self):
        super().setUp()
        self.vrrig("demo", "-o", ".", "--detail", "0")
        self.vrrig("convert", "avatar.glb", "-o", "motion.bvh")

    def write_manifest(self):
        rows = "file\tkind\tfamily", "avatar.glb\tbiped\tone", "avatar.glb\tbiped\ttwo"
        (self.folder / "manifest.tsv").write_text("\n".join(rows))

    def train(self, *words):
        command = [sys.executable, "-B", "-m", "lib.nn.trainer", *words, "-o", "own.network"]
        paths = os.pathsep.join([str(SOURCE), str(SOURCE / "bindings/python/src")])
        variables = {**os.environ, "PYTHONPATH": paths, "VRRIG_LIBRARY": str(BUILD / "lib/libvrrig.so.1")}
        done = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def assert_changes_the_result(self, *words):
        self.vrrig(*words, "-o", "usual.glb")
        self.vrrig(*words, "-o", "own.glb", "--network", "own.network")
        self.assertNotEqual((self.folder / "usual.glb").read_bytes(), (self.folder / "own.glb").read_bytes())

    def test_the_prior_trains_and_resumes(self):
        self.assertIn("lesson 1,", self.train("prior", ".", "--lessons", "1", "--checkpoint", "prior.pt"))
        self.assertNotIn("lesson 1,", self.train("prior", ".", "--lessons", "2", "--checkpoint", "prior.pt"))
        self.assert_changes_the_result("track", "avatar.glb", "trackers.csv")

    def test_the_gait_s_fit_finds_strides_and_names_what_it_lacks(self):
        sys.path.insert(0, str(SOURCE))
        fit = importlib.import_module("lib.nn.trainer.gait.fit")
        found = list(fit.strides.find(fit.bvh.read(self.folder / "motion.bvh")))
        style = fit.average([(self.folder, stride) for stride in found if stride.speed > 0])
        self.assertAlmostEqual(float(style["step_rate"]), 1.6, delta=0.4)
        self.assertGreater(style["swing_lift"].max(), 0.02)
        with self.assertRaisesRegex(ValueError, "lacks"):
            fit.fit([self.folder])

    def test_the_blend_network_trains(self):
        self.write_manifest()
        said = self.train("blend", ".", "--motion", ".", "--lessons", "1", "--hold-out", "two")
        self.assertRegex(said, r"(?s)% right.*heat alone")
        self.assert_changes_the_result("bind", "avatar.glb")

    def test_the_finder_trains_and_goes_on_from_a_network(self):
        self.write_manifest()
        said = self.train("finder", ".", "--motion", ".", "--lessons", "1", "--hold-out", "two")
        self.assertIn("of 1 bare rigs are good", said)
        self.train("finder", ".", "--motion", ".", "--lessons", "1", "--start", "own.network")
        self.assert_changes_the_result("rig", "avatar.glb", "--force")


if __name__ == "__main__":
    unittest.main()
