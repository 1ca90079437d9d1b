import re
import unittest

from command import CommandTest


class Usage(CommandTest):
    def test_every_command_explains_itself(self):
        names = re.findall(r"^  (\w+) ", self.vrrig("--help"), flags=re.M)
        self.assertLessEqual({"demo", "info", "rig", "bind", "twist", "track", "render"}, set(names))
        for name in names:
            self.assertIn(f"usage: vrrig {name}", self.vrrig(name, "--help"))

    def test_wrong_usage_exits_with_2(self):
        self.refused(cause="usage: vrrig COMMAND", status=2)
        self.refused("rigg", cause='no command "rigg"', status=2)
        self.refused("twist", "a.glb", cause="-o OUT.glb is missing", status=2)
        self.refused("twist", "a.glb", "-o", cause="a value is missing", status=2)
        self.refused("twist", "a.glb", "b.glb", cause="one word too many", status=2)
        self.refused("twist", "a.glb", "--joint", "1", cause="no option --joint", status=2)
        self.refused("twist", "a.glb", "--joints=-1", cause='takes a whole number, not "-1"', status=2)
        self.refused("twist", "a.glb", "-o", "b.glb", "--joints", "9", cause="up to 8", status=2)

    def test_a_name_after_two_dashes_is_a_file(self):
        self.refused("twist", "-o", "b.glb", "--", "-odd.glb", cause="-odd.glb")


if __name__ == "__main__":
    unittest.main()
