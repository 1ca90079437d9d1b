"""vrrig bind, paint, transfer and lod, judged by the weights that they write."""

import csv
import json
import unittest
from collections import defaultdict

from command import DATA, CommandTest, needs_data

SIDE, RINGS = 8, 41


def tube(radius, rings=RINGS):
    """The lines of an OBJ file: a square tube from y = 0 to 1."""
    ring = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
    lines = [f"v {radius * x} {row / (rings - 1)} {radius * z}" for row in range(rings) for x, z in ring]
    for row in range(rings - 1):
        for k in range(SIDE):
            a, b = row * SIDE + k + 1, row * SIDE + (k + 1) % SIDE + 1
            lines.append(f"f {a} {a + SIDE} {b + SIDE} {b}")
    return lines


class WeightsTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("tube.obj", tube(0.05))
        self.vrrig("rig", "tube.obj", "-o", "rig.glb", "--template", "none")
        self.before = self.weights("rig.glb")

    def write(self, name, lines):
        (self.folder / name).write_text("\n".join(lines) + "\n")

    def weights(self, name):
        """{joint name: weight} for each vertex."""
        self.vrrig("weights", "export", name, "-o", "weights.csv")
        found = defaultdict(dict)
        with open(self.folder / "weights.csv", newline="") as file:
            for vertex, joint, weight, *_ in list(csv.reader(file))[1:]:
                found[int(vertex)][joint] = float(weight)
        for each in found.values():
            self.assertAlmostEqual(sum(each.values()), 1, places=4)
        return [found[vertex] for vertex in range(len(found))]

    def result(self, command, *words):
        self.vrrig(command, "rig.glb", *words, "-o", "out.glb")
        return self.weights("out.glb")

    def test_each_method_binds_and_stiffness_narrows_the_blends(self):
        for method in ("auto", "heat", "voxel"):
            self.assertEqual(len(self.result("bind", "--weights", method, "--resolution", 64)), len(self.before))
        soft, stiff = (self.result("bind", "--stiffness", stiffness) for stiffness in (0.1, 10))
        self.assertLess(sum(max(each.values()) for each in soft), sum(max(each.values()) for each in stiff))

    def test_locks_hold(self):
        joint = next(iter(self.before[0]))
        after = self.result("bind", "--stiffness", 0.05, "--lock-joint", joint)
        for old, new in zip(self.before, after, strict=True):
            self.assertAlmostEqual(old.get(joint, 0), new.get(joint, 0), places=5)
        after = self.result("bind", "--stiffness", 0.05, "--lock-vertices", "0-199,300")
        self.assertEqual(after[:200], self.before[:200])

    def test_the_report_names_a_piece_that_no_bone_sees(self):
        self.write("both.obj", [*tube(0.05), "v 0.2 0.5 0", "v 0.21 0.5 0", "v 0.2 0.51 0", "f -3 -2 -1"])
        self.vrrig("transfer", "rig.glb", "both.obj", "-o", "both.glb")
        report = self.vrrig("bind", "both.glb", "-o", "out.glb", "--report").splitlines()
        self.assertEqual(report[0], "pieces that no bone could see: 1")
        self.assertIn(f"3 vertices from {SIDE * RINGS}: rigid", report[1])

    def test_paint_runs_its_tools(self):
        smooth = self.result("paint", "--smooth", 0.3, "--mirror", "average", "--influences", 2, "--bits", 8)
        self.assertLess(max(smooth[0].values()), max(self.before[0].values()))
        for each in smooth:
            self.assertLessEqual(len(each), 2)
            for weight in each.values():
                self.assertAlmostEqual(255 * weight, round(255 * weight), places=3)
        self.assertEqual({len(each) for each in self.result("paint", "--prune", 0.6)}, {1})
        joint = next(iter(self.before[0]))
        self.assertEqual(self.result("paint", "--rigid", f"5:{joint}"), [{joint: 1}] * len(self.before))

    def test_a_sleeve_takes_the_weights_beneath_it(self):
        self.write("sleeve.obj", tube(0.055))
        for old, new in zip(self.before, self.result("transfer", "sleeve.obj"), strict=True):
            self.assertLess(max(abs(weight - new.get(joint, 0)) for joint, weight in old.items()), 0.1)

    def test_a_level_of_detail_has_fewer_triangles_and_the_same_joints(self):
        after = self.result("lod", "--ratio", 0.25)
        mesh = json.loads(self.vrrig("info", "out.glb", "--json"))["mesh"]
        self.assertLessEqual(mesh["triangles"], SIDE * (RINGS - 1) // 2)
        self.assertEqual(set().union(*after), set().union(*self.before))

    def test_bad_requests_are_refused(self):
        self.refused("bind", "tube.obj", "-o", "out.glb", cause="no skinned mesh")
        self.refused("bind", "rig.glb", "-o", "out.glb", "--influences", 9, cause="influences")
        self.refused("bind", "rig.glb", "-o", "out.glb", "--lock-joint", "tail", cause='no joint "tail"')
        self.refused("bind", "rig.glb", "-o", "out.glb", "--lock-vertices", "5-", cause="list of vertices", status=2)
        self.refused("bind", "rig.glb", "-o", "out.glb", "--lock-vertices", "9999", cause="no vertex 9999")
        self.refused("paint", "rig.glb", "-o", "out.glb", "--rigid", "head", cause="VERTEX", status=2)
        self.refused("lod", "rig.glb", "-o", "out.glb", "--ratio", 2, cause="ratio")

    @needs_data
    def test_a_real_character_in_many_pieces_gets_weights_near_its_own(self):
        path = DATA / "characters" / "quaternius-beach-man.glb"
        self.vrrig("bind", path, "-o", "out.glb")
        pairs = list(zip(self.weights(path), self.weights("out.glb"), strict=True))
        shared = sum(min(weight, ours.get(joint, 0)) for own, ours in pairs for joint, weight in own.items())
        self.assertGreater(shared / len(pairs), 0.8)


if __name__ == "__main__":
    unittest.main()
