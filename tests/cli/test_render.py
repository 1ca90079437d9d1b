import base64
import json
import struct
import unittest

from command import DATA, CommandTest, needs_data
from picture import Picture, png_size

SMALL = ("--size", "96,96")
FRONT = ("--view", "0,0", *SMALL)

STICK = """HIERARCHY
ROOT base { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } }
MOTION
Frames: 2
Frame Time: 1
0 0 0
90 0 0
"""


def plank():
    """A glTF plank, 2 m tall and 20 cm wide, that bends at its middle. Its animation tips the top towards -X."""
    heights = (0, 0.9, 1.1, 2)
    arrays = [
        ("VEC3", "f", 5126, [c for y in heights for x in (-0.1, 0.1) for c in (x, y, 0)]),
        ("VEC4", "B", 5121, [c for y in heights for _ in range(2) for c in (int(y > 1), 0, 0, 0)]),
        ("VEC4", "f", 5126, [1, 0, 0, 0] * 8),
        ("SCALAR", "I", 5125, [2 * row + i for row in range(3) for i in (0, 1, 2, 2, 1, 3)]),
        ("MAT4", "f", 5126, [c for y in (0, -1) for c in (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1)]),
        ("SCALAR", "f", 5126, [0, 1]),
        ("VEC4", "f", 5126, [0, 0, 0, 1, 0, 0, 0.5**0.5, 0.5**0.5]),
    ]
    data, views, accessors = b"", [], []
    for kind, code, component, values in arrays:
        packed = struct.pack(f"<{len(values)}{code}", *values)
        count = len(values) // {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
        accessors.append({"bufferView": len(views), "type": kind, "componentType": component, "count": count})
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data += packed
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    primitive = {"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "indices": 3}
    channel = {"sampler": 0, "target": {"node": 1, "path": "rotation"}}
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 2]}],
        "nodes": [
            {"name": "base", "children": [1]},
            {"name": "a:top", "translation": [0, 1, 0]},
            {"mesh": 0, "skin": 0},
        ],
        "skins": [{"joints": [0, 1], "inverseBindMatrices": 4}],
        "meshes": [{"primitives": [primitive]}],
        "animations": [{"name": "tip", "channels": [channel], "samplers": [{"input": 5, "output": 6}]}],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data), "uri": uri}],
    }


def clay(red, green, blue):
    return red > green + 8 and green > blue + 5 and blue > 0.6 * red


def yellow(red, green, blue):
    return green > blue + 60 and red > green


def extent(places):
    xs, ys = zip(*places, strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def lean(places):
    """How far the upper half lies to the right of the lower half."""
    ordered = sorted(places, key=lambda place: place[1])
    half = len(ordered) // 2
    return (sum(x for x, _ in ordered[:half]) - sum(x for x, _ in ordered[-half:])) / half


class Render(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "plank.gltf").write_text(json.dumps(plank()))
        (self.folder / "stick.bvh").write_text(STICK)
        (self.folder / "bare.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")

    def draw(self, *words, file="plank.gltf"):
        self.vrrig("render", file, "-o", "out.png", *words)
        return Picture(self.folder / "out.png")

    def test_fits_the_character_and_keeps_its_proportions(self):
        width, height = extent(self.draw(*FRONT).where(clay))
        self.assertTrue(72 < height < 92, height)
        self.assertAlmostEqual(width, height / 10, delta=2)

    def test_smooths_edges(self):
        picture = self.draw(*FRONT, file="bare.obj")
        blues = [picture.pixels[x, 48][2] for x in range(30, 96)]
        self.assertTrue(any(min(blues) + 12 < blue < max(blues) - 12 for blue in blues), blues)

    def test_turns_and_animations_bend_it_the_right_way(self):
        turned = self.draw(*FRONT, "--turn", "a:top:z=90").where(clay)
        self.assertLess(lean(turned), -10)
        self.assertEqual(self.draw(*FRONT, "--time", 1, "--caption", "").where(clay), turned)
        self.assertGreater(lean(self.draw("--view", "back", *SMALL, "--clip", "tip", "--time", 1).where(clay)), 10)

    def test_a_joint_s_weight_is_red_where_it_rules(self):
        red = self.draw(*FRONT, "--joint", "a:top").where(lambda r, g, b: r > 2 * g and r > 2 * b)
        self.assertGreater(len(red), 150)
        self.assertLess(max(y for _, y in red), 48)

    def test_weights_give_each_joint_a_hue(self):
        pixels = self.draw(*FRONT, "--mode", "weights").pixels
        self.assertGreater(max(abs(a - b) for a, b in zip(pixels[48, 20], pixels[48, 70], strict=True)), 80)

    def test_wireframe_inks_the_edges(self):
        def ink(*words):
            return len(self.draw(*FRONT, *words).where(lambda r, g, b: r < 140))

        self.assertGreater(ink("--mode", "wireframe"), ink() + 50)

    def test_the_skeleton_shows_through_from_both_sides(self):
        self.assertFalse(self.draw(*FRONT).where(yellow))
        for view in ("front", "back"):
            self.assertGreater(len(self.draw("--view", view, *SMALL, "--skeleton").where(yellow)), 10)

    def test_zoom_takes_in_the_span(self):
        width, height = extent(self.draw(*FRONT, "--zoom", "a:top", "--span", 0.2).where(clay))
        self.assertAlmostEqual(width, 48, delta=2)
        self.assertEqual(height, 96)

    def test_draws_a_skeleton_without_a_mesh_as_a_strip(self):
        bones = self.draw(*FRONT, "--strip", 2, "--caption", "", file="stick.bvh").where(yellow)
        upright, lying = extent({p for p in bones if p[0] < 96}), extent({p for p in bones if p[0] >= 96})
        self.assertGreater(upright[1], 8 * upright[0])
        self.assertGreater(lying[0], 8 * lying[1])

    def test_shows_trackers(self):
        (self.folder / "one.csv").write_text("time,role,x,y,z,qx,qy,qz,qw\n0,hips,0.5,1,0,0,0,0,1\n")
        puck = self.draw(*FRONT, "--trackers", "one.csv").where(lambda r, g, b: g > r + 40)
        self.assertGreater(min(x for x, _ in puck), 48)

    def test_lays_out_a_panel_for_each_view_and_moment(self):
        words = (
            "render",
            "plank.gltf",
            "-o",
            "out.png",
            "--size",
            "20,30",
            "--strip",
            3,
            "--view",
            "top",
            "--view",
            "left",
        )
        self.vrrig(*words)
        self.assertEqual(png_size(self.folder / "out.png"), (60, 60))
        self.vrrig(*words, "--columns", 4)
        self.assertEqual(png_size(self.folder / "out.png"), (80, 60))

    def test_every_character_can_be_in_a_caption(self):
        text = "".join(map(chr, range(32, 127))) + "é"
        ink = self.draw("--size", "900,40", "--caption", text).where(lambda r, g, b: b < 130 and r < b)
        self.assertGreater(extent(ink)[0], 600)

    def test_names_what_the_file_lacks(self):
        for file, words, cause in [
            ("plank.gltf", ("--zoom", "nose"), 'no joint "nose"'),
            ("plank.gltf", ("--clip", "run"), 'no animation "run"'),
            ("bare.obj", ("--strip", 4), "no animation"),
            ("bare.obj", ("--mode", "weights"), "no weights"),
            ("bare.obj", ("--skeleton",), "no skeleton"),
            ("missing.glb", (), "missing.glb"),
        ]:
            self.refused("render", file, "-o", "out.png", *words, cause=cause)
        self.refused("render", "bare.obj", "-o", "nowhere/out.png", *SMALL, cause="nowhere/out.png")

    def test_refuses_wrong_usage(self):
        for option, value, cause in [
            ("--view", "sideways", "sideways"),
            ("--turn", "base:w=3", "base:w=3"),
            ("--size", "99999,20", "--size"),
            ("--strip", 0, "--strip"),
            ("--span", 0, "--span"),
            ("--until", 1, "--until"),
        ]:
            self.refused("render", "plank.gltf", "-o", "out.png", option, value, cause=cause, status=2)

    @needs_data
    def test_finds_vrm_names_on_a_real_character(self):
        file = DATA / "characters" / "rocketbox-male-01.glb"
        raised = self.draw(*FRONT, "--turn", "leftUpperArm:z=135", file=file).where(clay)
        hand_x, _ = min(raised, key=lambda place: place[1])
        self.assertGreater(hand_x, 56)


if __name__ == "__main__":
    unittest.main()
