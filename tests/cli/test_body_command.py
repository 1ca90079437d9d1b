"""vrrig body, vrrig rig --body and vrrig reshape."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import DATA, SOURCE, VRRIG, CommandTest, needs_data

SAMPLE = SOURCE / "tests/autorig/scan/version1.body"


def measures(text):
    return {words[0]: float(words[-2]) for words in map(str.split, text.splitlines()) if words[-1] in ("m", "kg")}


class Body(CommandTest):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([VRRIG, "demo", "--detail", "0", "-o", folder], check=True, capture_output=True)
            cls.mannequin = (Path(folder) / "mannequin.glb").read_bytes()

    def setUp(self):
        super().setUp()
        (self.folder / "mannequin.glb").write_bytes(self.mannequin)

    def test_a_scan_is_rigged_and_reshaped_with_no_data(self):
        self.assertIn("fits within", self.vrrig("rig", "mannequin.glb", "--body", "mannequins", "-o", "out.glb"))
        self.vrrig("reshape", "out.glb", "--height", 1.9, "--waist", 1, "-o", "large.glb")
        found = measures(self.vrrig("body", "measure", "large.glb", "-o", "fitted.glb"))
        self.assertAlmostEqual(found["height"], 1.9, delta=0.019)
        self.assertAlmostEqual(found["waist"], 1, delta=0.03)
        before, after = (json.loads(self.vrrig("info", name, "--json")) for name in ("out.glb", "large.glb"))
        self.assertEqual(*([joint["name"] for joint in info["joints"]] for info in (before, after)))

    def test_a_model_is_built_from_files(self):
        self.vrrig("reshape", "mannequin.glb", "--body", SAMPLE, "--weight", 95, "-o", "heavy.glb")
        self.assertIn("1 components", self.vrrig("body", "build", "heavy.glb", "mannequin.glb", "-o", "two.body"))
        self.vrrig("lod", "heavy.glb", "-o", "coarse.glb")
        self.refused("body", "build", "heavy.glb", "coarse.glb", "-o", "bad.body", cause="coarse.glb has")

    def test_what_is_wrong_is_named(self):
        (self.folder / "cut.body").write_bytes(SAMPLE.read_bytes()[:-1])
        self.refused("rig", "mannequin.glb", "--body", "cut.body", "-o", "x.glb", cause="cut.body: the body model is")
        self.refused("reshape", "mannequin.glb", "--body", SAMPLE, "--height", 180, "-o", "x.glb", cause="height")
        self.refused("reshape", "mannequin.glb", "-o", "x.glb", cause="at least one measure", status=2)
        self.refused("body", "fly", cause="build|measure", status=2)

    @needs_data
    def test_a_horse_is_refused_and_a_cartoon_is_doubted(self):
        self.refused("rig", DATA / "characters/horse.glb", "--body", "mannequins", "-o", "x.glb", cause="template")
        done = self.run_vrrig("rig", DATA / "characters/big-buck-bunny.glb", "--body", "mannequins", "-o", "x.glb")
        self.assertIn("fits poorly", done.stderr)


if __name__ == "__main__":
    unittest.main()
