"""vrrig edit, and the options for engines. The results are read and played here, without the library."""

import json
import math
import random
import struct
import unittest

from command import DATA, CommandTest, needs_data

IDENTITY = (0, 0, 0, 1)

# name: parent, position. A body of 170 units, with its arms in a T-pose; the names are those of most BVH files.
T_POSE = {
    "Hips": (None, (0, 95, 0)),
    "Spine": ("Hips", (0, 108, 0)),
    "Spine1": ("Spine", (0, 125, 0)),
    "Neck": ("Spine1", (0, 147, 0)),
    "Head": ("Neck", (0, 157, 0)),
}
for side, x in (("Left", 1), ("Right", -1)):
    T_POSE[side + "UpLeg"] = ("Hips", (9 * x, 90, 0))
    T_POSE[side + "Leg"] = (side + "UpLeg", (9 * x, 50, 0))
    T_POSE[side + "Foot"] = (side + "Leg", (9 * x, 8, 0))
    T_POSE[side + "Arm"] = ("Spine1", (18 * x, 140, 0))
    T_POSE[side + "ForeArm"] = (side + "Arm", (46 * x, 140, 0))
    T_POSE[side + "Hand"] = (side + "ForeArm", (72 * x, 140, 0))
LIMB_ENDS = [side + part for side in ("Left", "Right") for part in ("Leg", "Foot", "ForeArm", "Hand")]


def minus(a, b):
    return [p - q for p, q in zip(a, b, strict=True)]


def times(a, b):
    (x, y, z, w), (i, j, k, r) = a, b
    return (
        w * i + x * r + y * k - z * j,
        w * j - x * k + y * r + z * i,
        w * k + x * j - y * i + z * r,
        w * r - x * i - y * j - z * k,
    )


def rotate(q, v):
    return times(times(q, (*v, 0)), (-q[0], -q[1], -q[2], q[3]))[:3]


def about(axis, degrees):
    half = math.radians(degrees) / 2
    return (*(math.sin(half) * (axis == name) for name in "XYZ"), math.cos(half))


def degrees_between(a, b):
    cosine = sum(p * q for p, q in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)
    return math.degrees(math.acos(min(cosine, 1)))


def place(nodes, name, turns):
    """A node's position, rotation and scale in the world, where `turns` replaces some nodes' rotations."""
    node = nodes[name]
    origin, frame, scale = place(nodes, node["parent"], turns) if node.get("parent") else ((0, 0, 0), IDENTITY, 1)
    offset = rotate(frame, node.get("translation", (0, 0, 0)))
    turn = turns.get(name, node.get("rotation", IDENTITY))
    position = [p + scale * q for p, q in zip(origin, offset, strict=True)]
    return position, times(frame, turn), scale * node.get("scale", [1])[0]


def bone(nodes, name, turns):
    return minus(place(nodes, name, turns)[0], place(nodes, nodes[name]["parent"], turns)[0])


def read_bvh(path, frame):
    """The joints of a BVH file, and their rotations in one frame."""
    head, motion = path.read_text().split("MOTION")
    values = iter(motion.strip().splitlines()[2 + frame].split())
    nodes, turns, stack, words = {}, {}, [None], iter(head.split())
    for word in words:
        if word in ("ROOT", "JOINT", "End"):
            stack.append(next(words))
            nodes[stack[-1]] = {"parent": stack[-2]}
        elif word == "}":
            stack.pop()
        elif word == "OFFSET":
            nodes[stack[-1]]["translation"] = [float(next(words)) for _ in range(3)]
        elif word.endswith("position"):
            next(values)
        elif word.endswith("rotation"):
            turns[stack[-1]] = times(turns.get(stack[-1], IDENTITY), about(word[0], float(next(values))))
    return nodes, turns


def bvh_text(name="Hips"):
    parent, position = T_POSE[name]
    offset = " ".join(map(str, minus(position, T_POSE[parent][1]) if parent else position))
    below = "".join(bvh_text(child) for child in T_POSE if T_POSE[child][0] == name)
    below = below or "End Site { OFFSET 0 0 5 }\n"
    channels = "CHANNELS 3 Zrotation Xrotation Yrotation"
    return f"{'JOINT' if parent else 'ROOT'} {name} {{ OFFSET {offset} {channels}\n{below}}}\n"


def write_figure(path):
    """That body with lowered arms, in centimetres, +Z up and off the origin; a box on each bone."""
    names, points, joints, triangles = list(T_POSE), [], [], []
    nodes = {"top": {"rotation": about("X", 90), "translation": (300, 0, 20)}}
    for name, (parent, position) in T_POSE.items():
        nodes[name] = {
            "parent": parent or "top",
            "translation": minus(position, T_POSE[parent][1] if parent else (0, 0, 0)),
        }
    nodes["LeftArm"]["rotation"], nodes["RightArm"]["rotation"] = about("Z", -50), about("Z", 50)
    for j, name in enumerate(names):
        origin, frame, _ = place(nodes, name, {})
        child = next((other for other in names if T_POSE[other][0] == name), None)
        end = nodes[child]["translation"] if child else (0, 0, 0)
        for corner in range(8):
            local = [max(e, 0) + 4 if corner >> k & 1 else min(e, 0) - 4 for k, e in enumerate(end)]
            points += [p + q for p, q in zip(origin, rotate(frame, local), strict=True)]
            joints += [j, 0, 0, 0]
        triangles += [8 * j + int(k) for k in "021123456576014154263367042246135375"]
    binds = []
    for name in names:
        origin, (x, y, z, w), _ = place(nodes, name, {})
        for column in ((1, 0, 0), (0, 1, 0), (0, 0, 1)):
            binds += [*rotate((-x, -y, -z, w), column), 0]
        binds += [*rotate((-x, -y, -z, w), minus((0, 0, 0), origin)), 1]

    data, views, accessors = b"", [], []
    arrays = (points, "f", "VEC3", 3), (joints, "H", "VEC4", 4), ([1, 0, 0, 0] * 8 * len(names), "f", "VEC4", 4)
    for values, code, kind, width in (*arrays, (triangles, "H", "SCALAR", 1), (binds, "f", "MAT4", 16)):
        packed = struct.pack(f"<{len(values)}{code}", *values)
        accessors.append(
            {
                "bufferView": len(views),
                "componentType": 5126 if code == "f" else 5123,
                "type": kind,
                "count": len(values) // width,
            }
        )
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data += packed
    order = [*names, "top"]
    listed = [{"name": name, **{k: v for k, v in nodes[name].items() if k != "parent"}} for name in order]
    for j, name in enumerate(names):
        listed[order.index(nodes[name]["parent"])].setdefault("children", []).append(j)
    path.with_suffix(".bin").write_bytes(data)
    primitive = {"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "indices": 3}
    path.write_text(
        json.dumps(
            {
                "asset": {"version": "2.0"},
                "scenes": [{"nodes": [len(names), len(order)]}],
                "nodes": [*listed, {"name": "skin", "mesh": 0, "skin": 0}],
                "skins": [{"joints": list(range(len(names))), "inverseBindMatrices": 4}],
                "meshes": [{"primitives": [primitive]}],
                "accessors": accessors,
                "bufferViews": views,
                "buffers": [{"uri": path.with_suffix(".bin").name, "byteLength": len(data)}],
            }
        )
    )


class Result:
    def __init__(self, path):
        data = path.read_bytes()
        size = struct.unpack_from("<I", data, 12)[0]
        self.json, self.binary = json.loads(data[20 : 20 + size]), data[28 + size :]
        for node in self.json["nodes"]:
            for child in node.get("children", []):
                self.json["nodes"][child]["parent"] = node.get("name")
        self.nodes = {node.get("name"): node for node in self.json["nodes"]}

    def position(self, name):
        return place(self.nodes, name, {})[0]

    def attribute(self, name):
        accessor = self.json["accessors"][self.json["meshes"][0]["primitives"][0]["attributes"][name]]
        view = self.json["bufferViews"][accessor["bufferView"]]
        form = "<" + accessor["type"][3] + {5121: "B", 5123: "H", 5126: "f"}[accessor["componentType"]]
        start, stride = (
            view.get("byteOffset", 0) + accessor.get("byteOffset", 0),
            view.get("byteStride", struct.calcsize(form)),
        )
        return [struct.unpack_from(form, self.binary, start + i * stride) for i in range(accessor["count"])]

    def weight_on(self, name):
        names = [self.json["nodes"][n]["name"] for n in self.json["skins"][0]["joints"]]
        vertices = zip(self.attribute("JOINTS_0"), self.attribute("WEIGHTS_0"), strict=True)
        return sum(w for joints, weights in vertices for j, w in zip(joints, weights, strict=True) if names[j] == name)


class EditTest(CommandTest):
    def setUp(self):
        super().setUp()
        write_figure(self.folder / "in.gltf")

    def edit(self, steps, *options, encoding="utf-8"):
        (self.folder / "edits.json").write_text(json.dumps(steps, ensure_ascii=False), encoding=encoding)
        self.vrrig("edit", "in.gltf", "edits.json", "-o", "out.glb", *options)
        return Result(self.folder / "out.glb")

    def assert_near(self, a, b, tolerance=1e-3):
        self.assertLess(math.dist(a, b), tolerance, f"{a} is not {b}")

    def test_every_step_and_binding_again(self):
        before = self.edit([])
        out = self.edit(
            [
                {"move": "leftLowerArm", "by": [0, 2, 0], "comment": "back a little"},
                {"mirror": "LeftArm"},
                {"move": "Neck", "to": [300, 0, 168], "subtree": True},
                {"add": "chin", "parent": "Neck", "offset": [0, -3, 6]},
                {"add": "tip", "parent": "chin", "at": [300, -4, 175], "deforms": False},
                {"remove": "Spine"},
                {"rename": "chin", "to": "jaw"},
                {"reparent": "jaw", "to": "Head"},
            ]
        )
        self.assert_near(minus(out.position("RightForeArm"), before.position("RightForeArm")), (0, 2, 0))
        self.assert_near(out.position("RightHand"), before.position("RightHand"))
        self.assert_near(out.position("Head"), (300, 0, 178))
        self.assert_near(out.position("jaw"), (300, -3, 174))
        self.assertEqual([out.nodes[name]["parent"] for name in ("Spine1", "jaw", "tip")], ["Hips", "Head", "jaw"])
        self.assertGreater(out.weight_on("jaw"), 0.1)
        self.assertEqual(out.weight_on("tip"), 0)

    def test_weights_stay_after_a_rename_or_on_request(self):
        self.assertEqual(self.edit({"rename": "Head", "to": "Kopf"}).weight_on("Kopf"), 8)
        self.assertEqual(self.edit({"remove": "Head"}, "--weights", "keep").weight_on("Neck"), 16)

    def test_files_as_windows_saves_them(self):
        for encoding in ("utf-8-sig", "utf-16"):
            self.assertIn("tête 🦴", self.edit({"rename": "Head", "to": "tête 🦴"}, encoding=encoding).nodes)

    def test_mistakes_are_named(self):
        for text, cause in (
            ('[\n{"remove": "Head"},\n]', "line 3"),
            ('[{"remove": "Head"}, {"remove": "Head"}]', 'step 2: there is no joint "Head"'),
            ('{"remove": "Head", "subtre": true}', 'takes no "subtre"'),
            ('{"remove": "Head", "remove": "Neck"}', "duplicate"),
            ('{"remove": "Head", "subtree": "yes"}', "true or false"),
            ('{"move": "Head"}', 'either "to" or "by"'),
            ('{"move": "Head", "to": [0, "1", 0]}', "3 numbers"),
            ('{"add": "tail", "at": [0, 0, 0]}', '"parent"'),
            ('{"reparent": "Hips", "to": "Head"}', "loop"),
            ('{"mirror": "Head"}', "no side"),
            ("[3]", "must be an object"),
        ):
            (self.folder / "edits.json").write_text(text)
            self.refused("edit", "in.gltf", "edits.json", "-o", "out.glb", cause=cause)
        self.refused("edit", "in.gltf", "absent.json", "-o", "out.glb", cause="absent.json")
        self.refused("edit", "in.gltf", "-o", "out.glb", "--height", "0", cause="--height", status=2)
        (self.folder / "edits.json").write_text('{"remove": "LeftLeg", "subtree": true}')
        self.refused("edit", "in.gltf", "edits.json", "-o", "out.glb", "--t-pose", cause="not a humanoid")

    def test_names_and_bone_axes(self):
        out = self.edit([], "--names", "unreal", "--axes", "bone")
        self.assertEqual(out.nodes["lowerarm_l"]["parent"], "upperarm_l")
        self.assert_near(out.nodes["lowerarm_l"]["translation"], (0, 28, 0))
        self.assert_near(out.nodes["calf_r"]["translation"], (0, 40, 0))
        self.assertEqual(out.weight_on("hand_r"), 8)

    def test_height_is_measured_along_the_body(self):
        heights = [z for _, _, z in self.edit([], "--height", "2", "--axes", "model").attribute("POSITION")]
        self.assertAlmostEqual(max(heights) - min(heights), 2, 4)

    def test_t_pose_stands_on_the_origin_in_metres(self):
        out = self.edit([], "--t-pose", "--height", "1.57")
        _, heights, _ = zip(*out.attribute("POSITION"), strict=True)
        self.assert_near((min(heights), max(heights)), (0, 1.57))
        self.assert_near(out.nodes["Hips"]["translation"], (0, 0.91, 0))
        self.assert_near(out.position("RightHand"), (-0.72, 1.36, 0))
        for node in out.nodes.values():
            self.assert_near((*node.get("rotation", IDENTITY), *node.get("scale", (1, 1, 1))), (*IDENTITY, 1, 1, 1))

    def assert_plays(self, nodes, clip, frame, ends, degrees):
        """Copies the clip's rotations by name, and nothing else; the limbs must then point as the clip's do."""
        joints, turns = read_bvh(clip, frame)
        for end in ends:
            self.assertLess(degrees_between(bone(nodes, end, turns), bone(joints, end, turns)), degrees, end)

    def test_a_bvh_clip_plays_as_it_is(self):
        self.edit([], "--names", "vrm")
        self.vrrig("edit", "out.glb", "-o", "ready.glb", "--t-pose", "--names", "bvh")
        angles = random.Random(1)
        frames = "".join(
            " ".join(f"{angles.uniform(-60, 60):.2f}" for _ in range(3 * len(T_POSE))) + "\n" for _ in range(5)
        )
        clip = self.folder / "clip.bvh"
        clip.write_text(f"HIERARCHY\n{bvh_text()}MOTION\nFrames: 5\nFrame Time: 0.1\n{frames}")
        for frame in range(5):
            self.assert_plays(Result(self.folder / "ready.glb").nodes, clip, frame, LIMB_ENDS, 0.1)

    @needs_data
    def test_a_stock_clip_plays_on_a_found_rig(self):
        self.vrrig("rig", DATA / "characters/makehuman-male.glb", "-o", "out.glb", "--t-pose", "--names", "bvh")
        nodes = Result(self.folder / "out.glb").nodes
        for frame in range(0, 330, 30):
            joints, turns = read_bvh(DATA / "motion/files/fair_zup_dab.bvh", frame)
            upright = {name: (x, z, -y, w) for name, (x, y, z, w) in turns.items()}  # that file has +Z up
            for end in LIMB_ENDS:
                x, y, z = bone(joints, end, turns)
                # The clip has one more spine joint, whose small turn the arms lack.
                self.assertLess(
                    degrees_between(bone(nodes, end, upright), (x, z, -y)),
                    8 if "Arm" in end or "Hand" in end else 0.1,
                    end,
                )

    @needs_data
    def test_an_old_vrm_keeps_facing_backwards(self):
        self.vrrig("edit", DATA / "files/cool-loops-vrm0.vrm", "-o", "out.vrm", "--t-pose", "--names", "vrm")
        out = Result(self.folder / "out.vrm")
        self.assertIn("VRM", out.json["extensions"])
        self.assertLess(degrees_between(bone(out.nodes, "leftHand", {}), (-1, 0, 0)), 0.1)


if __name__ == "__main__":
    unittest.main()
