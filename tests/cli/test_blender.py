"""The scripts of examples/blender, in Blender."""

import base64
import csv
import json
import math
import os
import shutil
import subprocess
import unittest
from array import array

from command import SOURCE, CommandTest
from picture import Picture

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

# Eight bones that all pull on a textured square, whose morph target is animated.
RICH_FBX = """
import bpy
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.object.armature_add()
rig = bpy.context.object
bpy.ops.object.mode_set(mode="EDIT")
for i in range(7):
    bone = rig.data.edit_bones.new(f"bone{i}")
    bone.head, bone.tail, bone.parent = (i, 0, 1), (i, 0, 2), rig.data.edit_bones[0]
bpy.ops.object.mode_set(mode="OBJECT")
bpy.ops.mesh.primitive_plane_add()
plane = bpy.context.object
plane.modifiers.new("skin", "ARMATURE").object = rig
for bone in rig.data.bones:
    plane.vertex_groups.new(name=bone.name).add(range(4), 0.125, "REPLACE")
plane.shape_key_add(name="basis")
smile = plane.shape_key_add(name="smile")
smile.data[0].co.z = 1
for frame, value in ((1, 0), (25, 1)):
    smile.value = value
    smile.keyframe_insert("value", frame=frame)
bpy.context.scene.frame_end = 25
bpy.context.scene.frame_set(1)

material = bpy.data.materials.new("paint")
material.use_nodes = True
plane.data.materials.append(material)
shader = material.node_tree.nodes["Principled BSDF"]
emission = "Emission Color" if "Emission Color" in shader.inputs else "Emission"
shader.inputs["Emission Strength"].default_value = 1
for socket, colour in (("Base Color", (1, 0, 0)), ("Roughness", (0.2, 0.2, 0.2)), (emission, (0, 0, 1))):
    image = bpy.data.images.new(socket, 2, 2)
    image.pixels = (*colour, 1) * 4
    image.filepath_raw, image.file_format = socket + ".tga", "TARGA"
    image.save()
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    material.node_tree.links.new(texture.outputs["Color"], shader.inputs[socket])
bpy.ops.export_scene.fbx(filepath="rich.fbx", path_mode="STRIP", add_leaf_bones=False, use_mesh_modifiers=False,
                         bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False)
"""
SKINLESS_FBX = """
import bpy, numpy
numpy.bool = bool  # Blender 3.4's importer uses a name that numpy has dropped.
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath="avatar.glb")
bpy.context.scene.frame_end = 120
bpy.ops.export_scene.fbx(filepath="skinless.fbx", object_types={"ARMATURE"}, add_leaf_bones=False,
                         bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False)
"""


@unittest.skipUnless(BLENDER, "Blender is not installed")
class BlenderTest(CommandTest):
    def blender(self, *words):
        # Debian's Blender takes the first Python on the path, and needs the system's for NumPy.
        environment = {**os.environ, "PATH": os.pathsep.join(["/usr/bin", os.environ["PATH"]])}
        command = [BLENDER, "--background", "--factory-startup", "--threads", "1", "--python-exit-code", "1", *words]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def read_fbx(self, name):
        done = self.run_vrrig("convert", name, "-o", "back.gltf")
        if "this build lacks" in done.stderr:
            self.skipTest("the library was built without Assimp")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads((self.folder / "back.gltf").read_text())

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
        back = self.read_fbx("post.fbx")
        before, after = (json.loads(self.vrrig("info", name, "--json")) for name in ("post.glb", "back.gltf"))
        for corner in ("low", "high"):
            for found, wanted in zip(after["mesh"][corner], before["mesh"][corner], strict=True):
                self.assertAlmostEqual(found, wanted, places=4)
        upper = next(joint for joint in after["joints"] if joint["name"] == "upper")
        self.assertAlmostEqual(upper["position"][1], 1, places=4)
        self.assertAlmostEqual(max(clip["seconds"] for clip in after["clips"]), 1, places=2)
        self.assertTrue(any("targets" in mesh["primitives"][0] for mesh in back["meshes"]))
        self.assertEqual(back["images"][0]["mimeType"], "image/png")

    def test_an_fbx_keeps_its_textures_its_morph_animation_and_eight_weights(self):
        self.blender("--python-expr", RICH_FBX)
        back = self.read_fbx("rich.fbx")
        data = base64.b64decode(back["buffers"][0]["uri"].split(",")[1])

        def content(owner):
            view = back["bufferViews"][owner["bufferView"]]
            return data[view.get("byteOffset", 0) :][: view["byteLength"]]

        def colour(texture):
            (self.folder / "texture.png").write_bytes(
                content(back["images"][back["textures"][texture["index"]]["source"]])
            )
            return tuple(Picture(self.folder / "texture.png").pixels[0, 0])

        material = next(each for each in back["materials"] if each["name"] == "paint")
        self.assertEqual(colour(material["pbrMetallicRoughness"]["baseColorTexture"]), (255, 0, 0))
        self.assertEqual(colour(material["pbrMetallicRoughness"]["metallicRoughnessTexture"])[1], 51)
        self.assertEqual(colour(material["emissiveTexture"]), (0, 0, 255))

        (animation,) = back["animations"]
        (channel,) = (each for each in animation["channels"] if each["target"]["path"] == "weights")
        keys = array("f", content(back["accessors"][animation["samplers"][channel["sampler"]]["output"]]))
        self.assertEqual((round(keys[0], 3), round(keys[-1], 3)), (0, 1))

        self.vrrig("weights", "export", "rich.fbx", "-o", "weights.csv")
        rows = csv.DictReader((self.folder / "weights.csv").read_text().splitlines())
        self.assertEqual([round(float(row["weight"]), 4) for row in rows if row["vertex"] == "0"], [0.125] * 8)

    def test_an_fbx_without_a_skin_plays_as_its_source_does(self):
        self.vrrig("demo", "-o", ".")
        self.blender("--python-expr", SKINLESS_FBX)
        self.read_fbx("skinless.fbx")
        hands = []
        for motion in ("avatar.glb", "skinless.fbx"):
            self.vrrig("retarget", "avatar.glb", motion, "--keep-height", "--free-feet", "-o", "played.glb")
            self.vrrig("simulate", "played.glb", "--rate", 2, "--trackers", "leftHand", "-o", "hand.csv")
            rows = list(csv.DictReader((self.folder / "hand.csv").read_text().splitlines()))
            hands.append([[float(row[axis]) for axis in "xyz"] for row in rows[:10]])
        self.assertGreater(max(math.dist(hands[0][0], place) for place in hands[0]), 0.1)
        self.assertLess(max(map(math.dist, *hands)), 0.04)


if __name__ == "__main__":
    unittest.main()
