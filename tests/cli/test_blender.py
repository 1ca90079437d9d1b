"""The scripts of examples/blender, in Blender."""

import csv
import json
import os
import shutil
import subprocess
import unittest

from command import SOURCE, CommandTest

SAMPLES = SOURCE / "tests/io/samples"
SCRIPTS = SOURCE / "examples/blender"
BLENDER = shutil.which("blender")

OPEN_OBJ = """
import bpy
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath="original.obj")
"""
LIST_WEIGHTS = """
import bpy, json
mesh = bpy.context.scene.objects[0]
weights = [{mesh.vertex_groups[g.group].name: g.weight for g in vertex.groups} for vertex in mesh.data.vertices]
open("weights.json", "w").write(json.dumps(weights))
"""


@unittest.skipUnless(BLENDER, "Blender is not installed")
class BlenderTest(CommandTest):
    def blender(self, *words):
        # Debian's Blender takes the first Python on the path, and needs the system's for NumPy.
        environment = {**os.environ, "PATH": os.pathsep.join(["/usr/bin", os.environ["PATH"]])}
        command = [BLENDER, "--background", "--factory-startup", "--threads", "1", "--python-exit-code", "1", *words]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_weights_go_back_on_a_mesh_in_another_order(self):
        self.vrrig("weights", "export", SAMPLES / "post.glb", "-o", "post.csv")
        places, expected = {}, {}
        for row in csv.DictReader((self.folder / "post.csv").read_text().splitlines()):
            places[row["vertex"]] = f"v {row['x']} {row['y']} {row['z']}\n"
            expected.setdefault(row["vertex"], {})[row["joint"]] = float(row["weight"])
        faces = "".join(f"f {v} {v + 1} {v + 2}\n" for v in range(1, len(places), 3))
        (self.folder / "original.obj").write_text("".join(reversed(places.values())) + faces)

        script = SCRIPTS / "apply_weights.py"
        self.blender("--python-expr", OPEN_OBJ, "--python", script, "--python-expr", LIST_WEIGHTS, "--", "post.csv")
        found = json.loads((self.folder / "weights.json").read_text())
        for weights, wanted in zip(found, reversed(expected.values()), strict=True):
            self.assertEqual({joint: round(weight, 5) for joint, weight in weights.items()}, wanted)

    def test_a_glb_becomes_an_fbx_of_the_same_size(self):
        # Blender exports no texture that vertex colours multiply.
        (self.folder / "post.gltf").write_text((SAMPLES / "post.gltf").read_text().replace("COLOR_0", "_UNUSED"))
        self.vrrig("bind", "post.gltf", "-o", "post.glb")
        self.blender("--python", SCRIPTS / "to_fbx.py", "--", "post.glb", "post.fbx")
        self.assertTrue((self.folder / "post.fbx").read_bytes().startswith(b"Kaydara FBX Binary"))
        done = self.run_vrrig("convert", "post.fbx", "-o", "back.gltf")
        if "libassimp-dev" in done.stderr:
            self.skipTest("the command was built without Assimp, so the FBX was not read back")
        before, after = (json.loads(self.vrrig("info", name, "--json")) for name in ("post.glb", "back.gltf"))
        for corner in ("low", "high"):
            for found, wanted in zip(after["mesh"][corner], before["mesh"][corner], strict=True):
                self.assertAlmostEqual(found, wanted, places=4)
        upper = next(joint for joint in after["joints"] if joint["name"] == "upper")
        self.assertAlmostEqual(upper["position"][1], 1, places=4)
        self.assertAlmostEqual(max(clip["seconds"] for clip in after["clips"]), 1, places=2)
        back = json.loads((self.folder / "back.gltf").read_text())
        self.assertTrue(any("targets" in mesh["primitives"][0] for mesh in back["meshes"]))
        self.assertEqual(back["images"][0]["mimeType"], "image/png")


if __name__ == "__main__":
    unittest.main()
