"""vrrig track, on a stick figure and on the real data."""

import csv
import json
import struct
import unittest

from command import DATA, SOURCE, CommandTest, needs_data
from picture import Picture

HEADER = "time,role,x,y,z,qx,qy,qz,qw\n"
GRIPS = {"leftHand": "0.7071,-0.7071,0,0", "rightHand": "0.7071,0.7071,0,0"}
ARM = (("UpperArm", 17, 15), ("LowerArm", 28, 0), ("Hand", 25, 0))
LEG = (("UpperLeg", 9, -3), ("LowerLeg", 0, -42), ("Foot", 0, -41))


def bvh_joint(name, offset, inner):
    return f"JOINT {name} {{ OFFSET {offset} CHANNELS 3 Zrotation Xrotation Yrotation\n{inner}}}\n"


def bvh_chain(*joints):
    text = "End Site { OFFSET 0 0 5 }\n"
    for name, offset in reversed(joints):
        text = bvh_joint(name, offset, text)
    return text


def stick_figure():
    """A humanoid in centimetres that slides forwards for a second."""
    arms, legs = "", ""
    for side, x in (("left", 1), ("right", -1)):
        arms += bvh_chain(*((side + n, f"{x * d} {y} 0") for n, d, y in ARM))
        legs += bvh_chain(*((side + n, f"{x * d} {y} 0") for n, d, y in LEG))
    trunk = bvh_joint("spine", "0 15 0", bvh_joint("chest", "0 15 0", bvh_chain(("head", "0 30 0")) + arms))
    root = "ROOT hips { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
    frames = "".join(f"0 93 {frame}" + " 0" * 48 + "\n" for frame in range(30))
    return f"HIERARCHY\n{root}{trunk}{legs}}}\nMOTION\nFrames: 30\nFrame Time: 0.033333\n{frames}"


def t_pose(time, height, reach=0.8):
    hands = (
        f"{time},{role},{x * reach},{height - 0.25},-0.08,{GRIPS[role]}\n"
        for role, x in zip(GRIPS, (1, -1), strict=True)
    )
    return f"{time},head,0,{height},0,0,1,0,0\n" + "".join(hands)


def read_glb(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


class TrackTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("figure.bvh", stick_figure())
        self.write("trackers.csv", HEADER + "".join(t_pose(frame / 50, 1.7) for frame in range(20)))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def track(self, *words):
        self.vrrig("track", "figure.bvh", *words, "-o", "out.glb")
        return read_glb(self.folder / "out.glb")

    def scale(self, *words):
        return max(node.get("scale", [0])[0] for node in self.track("trackers.csv", *words)["nodes"])

    def test_there_is_a_key_for_every_frame(self):
        for source, count in (("trackers.csv", 20), ("figure.bvh", 30)):
            gltf = self.track(source)
            samplers = gltf["animations"][-1]["samplers"]
            self.assertEqual({gltf["accessors"][sampler["input"]]["count"] for sampler in samplers}, {count})

    def test_the_size_comes_from_the_recording_the_height_or_the_pose(self):
        self.write("pose.csv", HEADER + t_pose(0, 1.87))
        self.write("seated.csv", HEADER + t_pose(0, 1.2))
        recorded = self.scale()
        self.assertAlmostEqual(self.scale("--eye-height", 0.85) / recorded, 0.5, 3)
        self.assertAlmostEqual(self.scale("--calibration", "pose.csv") / recorded, 1.1, 3)
        self.assertAlmostEqual(self.scale("--calibration", "seated.csv", "--seated") / recorded, 1, 1)

    def test_each_option_changes_the_motion(self):
        choices = (
            [],
            ["--estimator", "procedural"],
            ["--ik", "fabrik"],
            ["--grip", "wand"],
            ["--grip-tilt", 40],
            ["--grip-offset", "0.1,0,0"],
            ["--floor", 0.1],
            ["--trackers", 6],
        )
        results = set()
        for words in choices:
            self.vrrig("track", "figure.bvh", "figure.bvh", *words, "-o", "out.bvh")
            results.add((self.folder / "out.bvh").read_text())
        self.assertEqual(len(results), len(choices))

    def test_bad_input_is_named(self):
        words = "track", "figure.bvh", "trackers.csv", "-o", "out.glb"
        self.write("pose.csv", HEADER + t_pose(0, 1.7, reach=0.2))
        self.refused(*words, "--calibration", "pose.csv", cause="leftHand is not stretched out")
        self.refused(*words, "--eye-height", 170, cause="eye height is 170")
        self.refused(*words, "--arm-stretch", 2, cause="stretch")
        self.refused(*words, "--seated", cause="--seated needs", status=2)
        self.refused(*words, "--trackers", 6, cause="for a motion", status=2)
        self.write("trackers.csv", HEADER + t_pose(0, 170))
        self.refused(*words, cause="eye height must be given")

    @needs_data
    def test_every_biped_maps_and_solves(self):
        with open(DATA / "characters/manifest.tsv") as manifest:
            bipeds = [row["file"] for row in csv.DictReader(manifest, delimiter="\t") if row["kind"] == "biped"]
        self.assertGreater(len(bipeds), 0)
        for name in bipeds:
            with self.subTest(name):
                avatar, motion = DATA / "characters" / name, DATA / "motion/files/cmu_motionbuilder_08_05.bvh"
                three, all_15 = json.loads(
                    self.vrrig("evaluate", avatar, motion, "--trackers", 3, "--trackers", 15, "--json")
                )
                self.assertLess(three["hands"], 0.5)
                self.assertLess(three["joints"], 15)
                self.assertLess(all_15["joints"], 2.5)

    @needs_data
    def test_real_recordings_drive_a_real_avatar(self):
        for recording in sorted((DATA / "motion/devices").glob("*.csv")):
            self.vrrig("track", DATA / "characters/male-base-mesh.glb", recording, "-o", "out.glb")
            self.assertGreater(len(read_glb(self.folder / "out.glb")["animations"][-1]["channels"]), 15)

    @needs_data
    def test_an_avatar_that_is_no_humanoid_is_refused(self):
        self.refused("track", DATA / "characters/shark.glb", "trackers.csv", "-o", "out.glb", cause="shark.glb")


class Stages(CommandTest):
    def test_render_draws_the_estimate_and_the_goals_beside_the_result(self):
        self.vrrig("demo", "-o", ".", "--detail", "0")
        self.vrrig("render", "avatar.glb", "-o", "a.png", "--trackers", "trackers.csv", "--solve", "--size", "120,160")
        purple = Picture(self.folder / "a.png").where(lambda r, g, b: b > g + 30 and r > g + 15)
        self.assertEqual({x // 120 for x, _ in purple}, {0, 1})
        self.refused("render", "avatar.glb", "-o", "b.png", "--solve", cause="--trackers", status=2)

    def test_a_network_is_loaded_and_one_for_another_job_is_refused(self):
        self.vrrig("demo", "-o", ".", "--detail", "0")
        words = "track", "avatar.glb", "trackers.csv", "-o", "out.glb", "--network"
        self.refused(*words, SOURCE / "lib/weights/learned/blend.network", cause="is for skin weights")
        self.refused(*words, "trackers.csv", cause="not a stored network")
        self.vrrig(*words, SOURCE / "lib/track/prior.network")


if __name__ == "__main__":
    unittest.main()
