"""vrrig parts, and vrrig rig --parts."""

import unittest

from command import DATA, SOURCE, CommandTest, needs_data


class PartsTest(CommandTest):
    def test_the_mannequins_serve_without_data(self):
        self.vrrig("demo", "-o", ".")
        self.assertEqual(self.vrrig("parts", "build", "-o", "family.parts"), "30 parts\n")
        self.assertIn("heavy woman\n", self.vrrig("parts", "list", "family.parts"))
        rig = ("rig", "mannequin.glb", "-o", "rigged.glb", "--parts", "family.parts")
        said = self.vrrig(*rig, "--pick", "legs=child", "--ranks")
        self.assertRegex(said, r"rightLeg +\d\.\d\d% +child\n")
        self.assertEqual(said.count("%"), 30)
        self.assertIn("humanoid   yes", self.vrrig("info", "rigged.glb"))

        self.refused(*rig, "--pick", "torso=ogre", cause='no source "ogre"')
        self.refused(*rig, "--pick", "tail=child", cause="--pick takes", status=2)
        self.refused(*rig, "--template", "quadruped", cause="humanoids only")
        self.refused(*rig[:-1], "mannequin.glb", cause="not a stored part database")
        self.refused(*rig[:-2], "--ranks", cause="go with --parts", status=2)
        self.refused("parts", "build", "mannequin.glb", "-o", "bad.parts", cause="no skinned mesh")
        self.refused("parts", "build", SOURCE / "tests/io/samples/post.glb", "-o", "bad.parts", cause="not a humanoid")

    @needs_data
    def test_a_cartoon_and_a_horse_are_sent_to_other_methods(self):
        self.vrrig("parts", "build", DATA / "characters/arnaud.glb", "-o", "one.parts")
        for name in "kaykit-barbarian", "horse":
            mesh = DATA / f"characters/{name}.glb"
            self.refused("rig", mesh, "-o", "out.glb", "--parts", "one.parts", cause="without parts")


if __name__ == "__main__":
    unittest.main()
