"""The retarget, simulate and evaluate commands."""

import csv
import json
import math
import unittest

from command import DATA, CommandTest, needs_data

FRAMES = 31


def joint(name, offset, *children):
    inside = "\n".join(children) or "End Site\n{\nOFFSET 0 0 1\n}"
    numbers = " ".join(map(str, offset))
    return f"JOINT {name}\n{{\nOFFSET {numbers}\nCHANNELS 3 Zrotation Xrotation Yrotation\n{inside}\n}}"


def chain(*links):
    (name, offset), *rest = links
    return joint(name, offset, *([chain(*rest)] if rest else []))


def walker(leg, travel):
    """A person in centimetres, who moves `travel` along Z in one second and lowers the left arm."""
    arms, legs = [], []
    for side, x in (("Left", 1), ("Right", -1)):
        arms.append(
            chain((side + "Arm", (18 * x, 20, 0)), (side + "ForeArm", (28 * x, 0, 0)), (side + "Hand", (26 * x, 0, 0)))
        )
        thigh, shin, foot = (
            (side + "UpLeg", (9 * x, -5, 0)),
            (side + "Leg", (0, -leg / 2, 0)),
            (side + "Foot", (0, -leg / 2, 0)),
        )
        legs.append(chain(thigh, shin, foot, (side + "ToeBase", (0, -5, 13))))
    neck = chain(("Neck", (0, 25, 0)), ("Head", (0, 10, 0)))
    body = "\n".join([joint("Spine", (0, 10, 0), joint("Chest", (0, 15, 0), *arms, neck)), *legs])
    rows = []
    for frame in range(FRAMES):
        time = frame / (FRAMES - 1)
        angles = [0.0] * (3 + 3 * body.count("JOINT"))
        angles[9] = -60 * time
        rows.append(" ".join(map(str, [0, leg + 12, travel * time, *angles])))
    return (
        "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n"
        "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
        f"{body}\n}}\nMOTION\nFrames: {FRAMES}\nFrame Time: {1 / (FRAMES - 1)}\n" + "\n".join(rows) + "\n"
    )


class MotionTest(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "walk.bvh").write_text(walker(leg=84, travel=100))
        (self.folder / "short.bvh").write_text(walker(leg=63, travel=0))

    def path_of(self, role, name):
        with (self.folder / name).open() as file:
            return [[float(row[axis]) for axis in "xyz"] for row in csv.DictReader(file) if row["role"] == role]

    def roles_in(self, name):
        with (self.folder / name).open() as file:
            return {row["role"] for row in csv.DictReader(file)}

    def test_retarget_scales_travel_by_the_legs_and_keeps_angles(self):
        self.vrrig("retarget", "short.bvh", "walk.bvh", "-o", "out.glb", "--name", "stroll")
        self.vrrig("simulate", "out.glb", "--clip", "stroll", "-o", "out.csv")
        head, hand = self.path_of("head", "out.csv"), self.path_of("leftHand", "out.csv")
        self.assertEqual(len(head), FRAMES)
        self.assertAlmostEqual(head[-1][2] - head[0][2], 0.75, delta=0.002)
        drop = 0.61 * math.sin(math.radians(60)) - 0.03 / 2  # of a grip 61 cm along the arm and 3 cm under it
        self.assertAlmostEqual(hand[0][1] - hand[-1][1], drop, delta=0.002)

    def test_retarget_in_place_to_bvh(self):
        self.vrrig("retarget", "short.bvh", "walk.bvh", "-o", "out.bvh", "--in-place")
        self.vrrig("simulate", "out.bvh", "-o", "out.csv")
        head = self.path_of("head", "out.csv")
        self.assertAlmostEqual(head[-1][2], head[0][2], delta=0.001)

    def test_simulate_takes_counts_and_names(self):
        self.vrrig("simulate", "walk.bvh", "-o", "five.csv", "--trackers", 5, "--rate", 90)
        self.assertEqual(self.roles_in("five.csv"), {"head", "leftHand", "rightHand", "leftFoot", "rightFoot"})
        self.assertEqual(len(self.path_of("head", "five.csv")), 91)
        self.vrrig(
            "simulate",
            "walk.bvh",
            "-o",
            "two.csv",
            "--trackers",
            "head,chest",
            "--calibration",
            "pose.csv",
            "--eye-height",
            1.3,
        )
        self.assertEqual(self.roles_in("pose.csv"), {"head", "chest"})
        self.assertAlmostEqual(self.path_of("head", "pose.csv")[0][1], 1.3, delta=1e-4)

    def test_evaluate_finds_that_more_trackers_are_better(self):
        few, many = json.loads(
            self.vrrig("evaluate", "short.bvh", "walk.bvh", "--trackers", 3, "--trackers", 15, "--json")
        )
        self.assertEqual((few["trackers"], many["trackers"]), ("3", "15"))
        self.assertLess(many["joints"], min(few["joints"], 2))
        self.assertLess(few["hands"], 1)
        self.assertEqual(len(self.vrrig("evaluate", "walk.bvh", "walk.bvh", "-o", "out.glb").splitlines()), 7)
        self.vrrig("simulate", "out.glb", "--clip", "truth", "-o", "truth.csv")

    def test_failures_name_their_cause(self):
        (self.folder / "armless.bvh").write_text(walker(84, 0).replace("JOINT Left", "JOINT Right"))
        self.refused("retarget", "armless.bvh", "walk.bvh", "-o", "out.glb", cause="armless.bvh")
        self.refused("retarget", "short.bvh", "walk.bvh", "--clip", "jog", "-o", "out.glb", cause='no animation "jog"')
        self.refused("simulate", "walk.bvh", "-o", "out.csv", "--trackers", "head,tail", cause='"tail"', status=2)
        self.refused("evaluate", "walk.bvh", "walk.bvh", "--trackers", 16, cause="1 to 15", status=2)

    @needs_data
    def test_a_real_capture_on_a_real_avatar(self):
        avatar, motion = DATA / "characters/rocketbox-female-01.glb", DATA / "motion/files/accad_run.bvh"
        (figures,) = json.loads(self.vrrig("evaluate", avatar, motion, "--trackers", 15, "--json"))
        self.assertLess(figures["joints"], 1)
        self.refused("retarget", DATA / "characters/shark.glb", motion, "-o", "out.glb", cause="shark.glb")


if __name__ == "__main__":
    unittest.main()
