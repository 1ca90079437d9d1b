import json
import re
import subprocess
import unittest

from command import BUILD, SOURCE, CommandTest
from test_validator import SCRIPT, has_validator

PLANK = {"draw": "plank", "points": [[-0.4, -0.1], [0.4, -0.1], [0.4, 0.1], [-0.4, 0.1]]}


class Sketch(CommandTest):
    def steps(self, *steps):
        (self.folder / "steps.json").write_text(json.dumps(steps))
        return "steps.json"

    def info(self, file):
        if has_validator():
            done = subprocess.run(["node", SCRIPT, file], cwd=self.folder, capture_output=True, check=False)
            self.assertEqual(json.loads(done.stdout), {file: []})
        return json.loads(self.vrrig("info", file, "--json"))

    def test_the_manuals_steps_make_one_rigged_shape(self):
        manual = re.search(r"```json\n(.*?)```", (SOURCE / "docs/sketching.md").read_text(), re.S)[1]
        steps = self.steps(*json.loads(manual))
        self.assertEqual(self.vrrig("sketch", steps).count("vertices"), 1)
        self.vrrig("sketch", steps, "-o", "out.glb")
        self.assertGreater(len(self.info("out.glb")["joints"]), 6)

    def test_names_follow_their_shapes(self):
        steps = self.steps(
            PLANK,
            {"cut": "plank", "at": [0, 0, 0], "normal": [1, 0, 0], "as": "half", "sharp": True},
            {"copy": "half", "as": "spare", "mirror": [0, 1, 0, 1]},
            {"copy": "half", "as": "scrap"},
            {"snap": "plank", "joint": [0, 0, 0], "to": "half", "at": [0, 0, 0]},
            {"remove": "scrap"},
            {"pose": "spare", "by": [0, 0, 3], "scale": 2},
        )
        listing = self.vrrig("sketch", steps)
        self.assertEqual(re.findall(r"^(\w+): \d+ vertices, (\d+)", listing, re.M), [("half", "3"), ("spare", "2")])
        self.assertRegex(listing, r"spare.*\n +\w+ +\S+ +\S+ +3\.000")

    def test_a_bad_step_is_named(self):
        for step, cause in (
            ({"draw": "dash", "points": [[0, 0], [1, 0], [2, 0]]}, "step 2: the outline is a line"),
            ({"draw": "dash", "points": [[0, 0], [1]]}, "[x, y] pairs"),
            (PLANK, 'a shape "plank" already'),
            ({"cut": "plank", "at": [0, 5, 0], "normal": [0, 1, 0]}, "misses"),
            ({"snap": "leg", "to": "plank"}, 'no shape "leg"'),
            ({"pose": "plank", "joint": "knee"}, "knee"),
        ):
            self.refused("sketch", self.steps(PLANK, step), "-o", "out.glb", cause=cause)

    def test_the_example_animal_stands_on_four_feet_and_moves(self):
        subprocess.run([BUILD / "bin/sketch_animal", "animal.glb"], cwd=self.folder, check=True)
        self.assertEqual([clip["name"] for clip in self.info("animal.glb")["clips"]], ["trot"])
        self.assertEqual(self.vrrig("pose", "animal.glb").count("pinned"), 4)


if __name__ == "__main__":
    unittest.main()
