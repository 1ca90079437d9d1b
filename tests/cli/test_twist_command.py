import json
import unittest

from command import DATA, CommandTest, needs_data


@needs_data
class Twist(CommandTest):
    def twist_joints(self, file):
        joints = json.loads(self.vrrig("info", file, "--json"))["joints"]
        return {joint["name"]: joints[joint["parent"]]["name"] for joint in joints if "Twist" in joint["name"]}

    def test_joints_are_added_under_each_elbow_and_only_once(self):
        self.vrrig("twist", DATA / "characters/rocketbox-male-01.glb", "-o", "once.glb", "--joints", 2)
        expected = {
            f"{side}LowerArmTwist{number}": f"Bip01 {side[0].upper()} Forearm"
            for side in ("left", "right")
            for number in (1, 2)
        }
        self.assertEqual(self.twist_joints("once.glb"), expected)

        again = self.run_vrrig("twist", "once.glb", "-o", "twice.glb")
        self.assertIn("has twist joints already", again.stderr)
        self.assertEqual(self.twist_joints("twice.glb"), expected)

    def test_what_has_no_forearm_is_refused(self):
        self.refused("twist", DATA / "characters/shark.glb", "-o", "out.glb", cause="no forearm")
        self.refused("twist", DATA / "files/wuson.stl", "-o", "out.glb", cause="no skinned mesh")


if __name__ == "__main__":
    unittest.main()
