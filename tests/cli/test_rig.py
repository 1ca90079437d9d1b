"""The rig command."""

import itertools
import json
import re
import struct
import unittest

from command import DATA, CommandTest, needs_data

FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def pair(x, y, z):
    return [(x, y, z), ((-x[1], -x[0]), y, z)]


# Boxes, each as its range along X, Y and Z.
PERSON = [
    ((-0.17, 0.17), (0.85, 1.45), (-0.1, 0.1)),
    ((-0.04, 0.04), (1.4, 1.6), (-0.04, 0.04)),
    ((-0.09, 0.09), (1.53, 1.75), (-0.09, 0.1)),
    *pair((0.15, 0.85), (1.35, 1.43), (-0.04, 0.04)),
    *pair((0.04, 0.15), (0.02, 0.9), (-0.05, 0.05)),
    *pair((0.04, 0.15), (0, 0.06), (-0.06, 0.2)),
]
TAIL = [((-0.025, 0.025), (0.85 - 0.05 * i, 0.93 - 0.05 * i), (-0.16 - 0.06 * i, -0.08 - 0.06 * i)) for i in range(8)]
CHAIR = [
    ((-0.23, 0.23), (0.43, 0.47), (-0.23, 0.23)),
    ((-0.23, 0.23), (0.45, 0.95), (-0.23, -0.19)),
    *pair((0.18, 0.22), (0, 0.45), (0.18, 0.22)),
    *pair((0.18, 0.22), (0, 0.45), (-0.22, -0.18)),
]


def json_of(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def joint_names(path):
    gltf = json_of(path)
    return {gltf["nodes"][node]["name"] for node in gltf["skins"][0]["joints"]}


def obj_of(boxes, turn=None):
    corners = [corner for box in boxes for corner in itertools.product(*box)]
    lines = ["v {} {} {}".format(*(turn(*corner) if turn else corner)) for corner in corners]
    lines += ["f " + " ".join(str(8 * i + k + 1) for k in face) for i in range(len(boxes)) for face in FACES]
    return "\n".join(lines) + "\n"


class Rig(CommandTest):
    def write(self, name, boxes, turn=None):
        (self.folder / name).write_text(obj_of(boxes, turn))
        return name

    def names(self, file="out.glb"):
        return joint_names(self.folder / file)

    def test_a_person_gets_vrm_bones_and_twist_joints(self):
        said = self.vrrig("rig", self.write("person.obj", PERSON), "-o", "out.glb")
        self.assertRegex(said, r"^\d+ joints, up \+y, forward \+z, confidence (1\.00|0\.[89]\d)")
        self.assertLessEqual({"hips", "head", "leftToes", "rightHand", "leftLowerArmTwist"}, self.names())

    def test_a_tail_gets_joints_in_a_vrm_or_on_request(self):
        mesh = self.write("person.obj", PERSON + TAIL)
        for words, has_chain in (
            (("rig", mesh, "-o", "plain.glb"), False),
            (("rig", mesh, "-o", "out.vrm"), True),
            (("rig", mesh, "--no-secondary", "-o", "stiff.vrm"), False),
            (("convert", "stiff.vrm", "-o", "same.vrm"), False),
            (("convert", "plain.glb", "--no-secondary", "-o", "stiff.vrm"), False),
            (("edit", "plain.glb", "--secondary", "-o", "out.glb"), True),
        ):
            self.vrrig(*words)
            self.assertEqual("tail1_1" in self.names(words[-1]), has_chain, words)
        self.vrrig("demo", "-o", ".", "--detail", "0")
        for words in (("track", "out.vrm", "trackers.csv"), ("retarget", "out.vrm", "avatar.glb")):
            self.vrrig(*words, "-o", "still.glb")
            self.vrrig(*words, "-o", "swung.glb", "--springs")
            self.assertGreater((self.folder / "swung.glb").stat().st_size, (self.folder / "still.glb").stat().st_size)

    def test_rigging_again_replaces_the_springs(self):
        def counts(file):
            gltf = json_of(self.folder / file)
            springs = gltf["extensions"]["VRMC_springBone"]
            return len(gltf["nodes"]), len(springs["springs"]), len(springs["colliders"])

        self.vrrig("rig", self.write("person.obj", PERSON + TAIL), "-o", "first.vrm")
        for options, warnings, swings in (
            ((), ["were dropped with their colliders"], True),
            (("--no-secondary",), ["now move nothing"], False),
            (("--template", "first.vrm"), [], True),
        ):
            done = self.run_vrrig("rig", "first.vrm", "-o", "again.vrm", *options)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertEqual(re.findall("its own springs .*, and (.*)", done.stderr), warnings, options)
            self.assertEqual(counts("again.vrm"), counts("first.vrm"), options)
            self.assertEqual("tail1_1" in self.names("again.vrm"), swings, options)

    def test_axes_are_detected_or_given(self):
        lying = self.write("person.obj", PERSON, lambda x, y, z: (z, x, y))
        self.assertIn("up +z, forward +x", self.vrrig("rig", lying, "-o", "out.glb"))
        said = self.vrrig("rig", lying, "-o", "out.glb", "--up", "0,0,2", "--forward", "-x")
        self.assertIn("up +z, forward -x", said)

    def test_options_reach_the_rig(self):
        words = ["--twist", 2, "--weights", "voxel", "--hint", "leftLowerArm=0.45,1.39,0", "--penalties"]
        said = self.vrrig("rig", self.write("person.obj", PERSON), "-o", "out.glb", *words)
        self.assertRegex(said, r"penalties: ([^,]+,){8}[^,]+\n")
        self.assertIn("leftLowerArmTwist2", self.names())

    def test_fingers_mirrored_hints_and_the_finder_can_be_chosen(self):
        start = ["rig", self.write("person.obj", PERSON), "-o", "out.glb"]
        self.assertIn("no fingers were found on its hands)", self.vrrig(*start))
        self.vrrig(*start, "--fingers", 3, "--finder", "embedding", "--hint", "leftHand=0.7,1.39,0", "--mirror-hints")
        self.assertLessEqual({"leftThumbDistal", "rightMiddleDistal"}, self.names())
        self.assertNotIn("leftRingDistal", self.names())

    def test_rigged_files_score_the_rigger(self):
        self.vrrig("rig", self.write("person.obj", PERSON), "-o", "avatar.glb", "--finder", "embedding")
        (plain,) = json.loads(self.vrrig("evaluate", "avatar.glb", "--json"))
        self.assertTrue(plain["good"] == 1 and 0 < plain["limbs"] < plain["worst"] < 7)
        files = ["avatar.glb", "person.obj"]
        marked, bare = json.loads(self.vrrig("evaluate", "--rig", *files, "--markers", "--json"))
        self.assertIsNone(bare)
        self.assertLess(marked["limbs"], plain["limbs"])
        self.assertIn("2 scored, 1 failed", self.vrrig("evaluate", "avatar.glb", *files))
        self.refused("evaluate", "person.obj", cause="no rig to compare with")
        self.refused("evaluate", *files, "--markers", cause="add --rig", status=2)

    def test_a_rigged_file_serves_as_a_template(self):
        self.vrrig("rig", self.write("person.obj", PERSON), "-o", "first.glb", "--names", "unreal")
        stout = self.write("stout.obj", PERSON, lambda x, y, z: (x, 0.8 * y, 1.3 * z))
        self.vrrig("rig", stout, "-o", "out.glb", "--template", "first.glb")
        self.assertLessEqual({"pelvis", "spine_01", "lowerarm_l", "ball_r"}, self.names())
        self.assertLessEqual(self.names(), self.names("first.glb"))

    def test_a_chair_is_refused_unless_forced(self):
        chair = self.write("chair.obj", CHAIR)
        self.refused("rig", chair, "-o", "out.glb", cause="the shape is not a humanoid: ")
        self.refused("rig", chair, "-o", "out.glb", cause="--template none, or --force")
        self.assertRegex(self.vrrig("rig", chair, "-o", "out.glb", "--force"), r"doubtful: .*leftHand")
        self.vrrig("rig", chair, "-o", "out.glb", "--template", "none")

    def test_mistakes_are_named(self):
        start = ["rig", self.write("person.obj", PERSON), "-o", "out.glb"]
        self.refused(*start, "--template", "biped", cause="--template takes", status=2)
        self.refused(*start, "--up", "w", cause="--up takes", status=2)
        self.refused(*start, "--hint", "head=1,2", cause="--hint takes", status=2)
        self.refused(*start, "--penalty-weights", "1,2", cause="nine numbers", status=2)
        self.refused(*start, "--joints", "person.obj", cause="--joints goes with", status=2)
        self.refused(*start, "--hint", "wing=0,1,0", cause="wing")
        self.refused(*start, "--template", "person.obj", cause="has no skeleton")

    @needs_data
    def test_real_characters(self):
        characters = DATA / "characters"
        self.vrrig("rig", characters / "rocketbox-male-01.glb", "-o", "out.glb")
        self.assertLessEqual({"leftLittleDistal", "rightThumbMetacarpal", "leftEye"}, self.names())
        self.vrrig("rig", characters / "wolf.glb", "-o", "out.glb", "--template", "quadruped")
        self.assertLessEqual({"leftHindFoot", "tail4", "rightEar"}, self.names())
        self.refused("rig", characters / "wolf.glb", "-o", "wolf.glb", cause="--template quadruped, or --force")
        self.assertIn("up +y, forward -z", self.vrrig("rig", next(DATA.glob("files/**/*vrm0.vrm")), "-o", "out.vrm"))
        self.vrrig("rig", characters / "fox.glb", "-o", "out.glb", "--template", characters / "horse.glb")


if __name__ == "__main__":
    unittest.main()
