"""info, convert and weights, and every file of the real data."""

import json
import math
import shutil
import unittest

from command import DATA, SOURCE, CommandTest, needs_data

SAMPLES = SOURCE / "tests/io/samples"
MODELS = (".glb", ".gltf", ".vrm", ".obj", ".stl", ".ply", ".bvh")
NOTHING_TO_RIG = ("point_cloud.obj", "Mesh_PrimitiveMode_00.gltf")

TRIANGLE_DAE = """<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9">0 0 0 50 0 0 0 0 180</float_array><technique_common>
<accessor source="#a" count="3" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>
"""


class FilesTest(CommandTest):
    def info(self, path):
        return json.loads(self.vrrig("info", path, "--json"))

    def skip_without_assimp(self):
        (self.folder / "triangle.DAE").write_text(TRIANGLE_DAE)
        if "this build lacks" in self.run_vrrig("info", "triangle.DAE").stderr:
            self.skipTest("the command was built without Assimp")

    def test_info_on_a_model(self):
        facts = self.info(SAMPLES / "post.gltf")
        self.assertEqual((facts["mesh"]["vertices"], facts["mesh"]["high"]), (12, [1, 2.5, 0]))
        self.assertEqual(facts["joints"][2], {"name": "upper", "parent": 1, "deforms": True, "position": [0, 1, 0]})
        self.assertEqual((facts["humanoid"], facts["clips"][0]["name"]), (False, "bend"))
        text = self.vrrig("info", SAMPLES / "post.gltf", "--joints")
        self.assertIn("12 vertices, 6 triangles", text)
        self.assertIn("\n     tip  (takes no weight)\n", text)

    def test_info_on_a_recording(self):
        facts = self.info(SAMPLES / "wave.csv")
        self.assertEqual([tracker["frames"] for tracker in facts["trackers"]], [3, 2, 1, 1])
        self.assertIn("head in 3 frames, 1.61 m", self.vrrig("info", SAMPLES / "wave.csv"))

    def test_names_cannot_steer_a_terminal(self):
        (self.folder / "a.gltf").write_text((SAMPLES / "post.gltf").read_text().replace('"tip"', r'"\u001b[2J\""'))
        self.assertNotIn("\x1b", self.vrrig("info", "a.gltf", "--joints"))
        self.assertEqual(self.info("a.gltf")["joints"][3]["name"], '\x1b[2J"')

    def test_convert_takes_a_unit_and_an_up_axis(self):
        self.vrrig("convert", SAMPLES / "wedge.stl", "-o", "coin é.GLB", "--unit", "0.5", "--up", "z")
        for found, expected in zip(self.info("coin é.GLB")["mesh"]["high"], (0.75, 0.125, 0), strict=True):
            self.assertAlmostEqual(found, expected, places=5)

    def test_what_cannot_be_read_beside_a_model_is_a_warning(self):
        (self.folder / "inner").mkdir()
        shutil.copy(SAMPLES / "house.mtl", self.folder)
        shutil.copy(SAMPLES / "red dot.png", self.folder)
        (self.folder / "inner/a.obj").write_text((SAMPLES / "house.obj").read_text().replace("house.", "../house."))
        done = self.run_vrrig("convert", "inner/a.obj", "-o", "a.gltf")
        self.assertEqual(done.returncode, 0)
        self.assertIn("outside the model's folder", done.stderr)
        self.assertNotIn(
            "house.mtl", self.run_vrrig("convert", "inner/a.obj", "-o", "a.gltf", "--outside-folder").stderr
        )
        self.assertIn("image/png", (self.folder / "a.gltf").read_text())

    def test_bad_input_leaves_no_output(self):
        (self.folder / "cut.glb").write_bytes((SAMPLES / "post.glb").read_bytes()[:-9])
        self.refused("convert", "cut.glb", "-o", "a.glb", cause="cut.glb: the file is truncated")
        self.refused("convert", "none.obj", "-o", "a.glb", cause="no such file")
        self.refused("convert", SAMPLES / "post.glb", "-o", "a.fbx", cause="Blender")
        self.refused("convert", SAMPLES / "post.glb", "-o", "a.vrm", cause="not a humanoid")
        self.refused("weights", "export", SAMPLES / "wedge.stl", "-o", "a.csv", cause="rig it first")
        self.refused("weights", "import", SAMPLES / "post.glb", "-o", "a.glb", cause="WEIGHTS.csv", status=2)

    def test_weights_go_out_and_come_back(self):
        self.vrrig("weights", "import", SAMPLES / "post.glb", SAMPLES / "post-weights.csv", "-o", "a.glb")
        self.vrrig("weights", "export", "a.glb", "-o", "a.csv")
        rows = {",".join(line.split(",")[:3]) for line in (self.folder / "a.csv").read_text().splitlines()}
        self.assertEqual(rows, set((SAMPLES / "post-weights.csv").read_text().splitlines()))

    def test_collada_comes_in_metres_with_y_up(self):
        self.skip_without_assimp()
        self.assertAlmostEqual(self.info("triangle.DAE")["mesh"]["high"][1], 1.8, places=5)
        (self.folder / "bad.fbx").write_text("nothing")
        self.refused("info", "bad.fbx", cause="Assimp cannot read it")

    @needs_data
    def test_fbx_and_collada_match_their_gltf(self):
        self.skip_without_assimp()
        for name, twin in (
            ("rocketbox-male-01.fbx", "rocketbox-male-01"),
            ("kenney-character.fbx", "kenney-character"),
        ):
            facts, expected = self.info(DATA / "files" / name), self.info(DATA / "characters" / f"{twin}.glb")
            self.assertTrue(facts["humanoid"])
            for axis in range(2):
                self.assertAlmostEqual(facts["mesh"]["high"][axis], expected["mesh"]["high"][axis], places=2)
        for name, joints in (("sausage-ascii.fbx", 3), ("thinmatrix-character.dae", 16)):
            facts = self.info(DATA / "files" / name)
            self.assertEqual(sum(joint["deforms"] for joint in facts["joints"]), joints)
            self.assertTrue(facts["clips"])

    @needs_data
    def test_every_file_converts_or_has_nothing_to_rig(self):
        paths = [path for path in (DATA / "files").rglob("*") if path.suffix.lower() in MODELS]
        self.assertGreater(len(paths), 30)
        for path in paths:
            with self.subTest(path.name):
                if path.name in NOTHING_TO_RIG:
                    self.refused("convert", path, "-o", "none.glb", cause="only points")
                    continue
                self.vrrig("convert", path, "-o", "a.glb")
                self.assertEqual(self.info("a.glb")["mesh"], self.info(path)["mesh"])

    @needs_data
    def test_every_motion_is_a_humanoid_of_a_likely_size(self):
        for path in (DATA / "motion/files").glob("*.bvh"):
            with self.subTest(path.name):
                self.vrrig("convert", path, "-o", "a.bvh")
                facts = self.info("a.bvh")
                self.assertTrue(facts["humanoid"])
                self.assertEqual(facts["clips"][0]["frames"], self.info(path)["clips"][0]["frames"])
                knee, ankle = (
                    next(joint["position"] for joint in facts["joints"] if joint.get("bone") == bone)
                    for bone in ("leftLowerLeg", "leftFoot")
                )
                self.assertAlmostEqual(math.dist(knee, ankle), 0.43, delta=0.08)


if __name__ == "__main__":
    unittest.main()
