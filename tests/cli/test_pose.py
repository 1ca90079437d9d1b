"""vrrig pose, and Blender's reading of what it writes."""

import json
import math
import os
import shutil
import subprocess
import tempfile
import unittest

from command import VRRIG, CommandTest

STEPS = [
    {"key": True},
    {"move": "hips", "to": [0, 0.7, -0.1], "turn": [0, 15, 0]},
    {"move": "leftWrist", "to": [0.2, 1.1, 0.3]},
    {"key": 1},
]

# Prints where two joints are at the end of each file's animation, in glTF's axes.
READ_BACK = """
import bpy, json, numpy
from io_anim_bvh import import_bvh
numpy.bool = bool  # Blender 3.4's importers use a name and a mode that numpy and Python have dropped.
import_bvh.open = lambda path, mode: open(path)
for load, metres in ((lambda: bpy.ops.import_scene.gltf(filepath="out.glb"), 1),
                     (lambda: bpy.ops.import_anim.bvh(filepath="out.bvh"), 0.01)):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    load()
    rig = next(each for each in bpy.context.scene.objects if each.type == "ARMATURE")
    bpy.context.scene.frame_set(100)
    heads = [metres * (rig.matrix_world @ rig.pose.bones[name].head) for name in ("hips", "leftHand")]
    print("JOINTS", json.dumps([(x, z, -y) for x, y, z in heads]))
"""


class PoseTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.rigged = f"{folder}/rigged.glb"
        subprocess.run([VRRIG, "demo", "-o", folder], check=True, capture_output=True)
        subprocess.run([VRRIG, "rig", f"{folder}/mannequin.glb", "-o", cls.rigged], check=True, capture_output=True)

    def setUp(self):
        super().setUp()
        shutil.copy(self.rigged, self.folder)

    def steps(self, steps):
        (self.folder / "steps.json").write_text(json.dumps(steps))
        return "steps.json"

    def test_steps_move_handles_and_a_stored_timeline_goes_on_from_there(self):
        self.vrrig("pose", "rigged.glb", self.steps(STEPS), "-o", "keys.timeline")
        listed = self.vrrig("pose", "rigged.glb", "--timeline", "keys.timeline")
        self.assertRegex(listed, r"leftWrist +0\.200 +1\.100 +0\.300\n")
        self.assertRegex(listed, r"leftAnkle .* pinned\n")
        self.vrrig("pose", "rigged.glb", self.steps({"key": True}), "--timeline", "keys.timeline", "-o", "out.glb")
        self.assertIn('"posed", 43 frames', self.vrrig("info", "out.glb"))

        for steps, cause in (
            ([{"move": "tail", "by": [0, 1, 0]}], 'step 1: there is no handle "tail"'),
            ([{"key": 1}, {"key": 1}], "step 2: key 0 is at 1 s already"),
            ([{"pin": "head"}], "cannot be pinned"),
            ([{"jump": 1}], '"move", "pin", "free", "key" or "recall"'),
        ):
            self.refused("pose", "rigged.glb", self.steps(steps), "-o", "bad.glb", cause=cause)
        self.refused("pose", "rigged.glb", "--timeline", "rigged.glb", cause="not a stored timeline")

    @unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
    def test_blender_opens_both_formats(self):
        for output in "out.glb", "out.bvh":
            self.vrrig("pose", "rigged.glb", self.steps(STEPS), "-o", output)
        done = subprocess.run(
            ["blender", "-b", "--factory-startup", "-t", "1", "--python-expr", READ_BACK],
            cwd=self.folder,
            env={**os.environ, "PATH": os.pathsep.join(["/usr/bin", os.environ["PATH"]])},
            capture_output=True,
            text=True,
            check=False,
        )
        found = [json.loads(line[7:]) for line in done.stdout.splitlines() if line.startswith("JOINTS ")]
        self.assertEqual(len(found), 2, done.stdout + done.stderr)
        for hips, hand in found:
            self.assertLess(math.dist(hips, STEPS[1]["to"]) + math.dist(hand, STEPS[2]["to"]), 0.002)


if __name__ == "__main__":
    unittest.main()
