"""Runs the Panda3D sample off screen, and compares what the engine makes of each pose with what the library does."""

import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from panda3d import core

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = str(ROOT / "bindings/python/src"), str(ROOT / "examples/panda3d")

import vrrig  # noqa: E402
import walk  # noqa: E402

core.load_prc_file_data("", "load-display p3tinydisplay\nwindow-type offscreen\nwin-size 480 480\nmodel-cache-dir")
STEP = 1 / 60


def moved(points, matrix):
    return points @ np.array(matrix)[:3, :3] + np.array(matrix)[3, :3]


def placed(points, root):
    """By the library's own matrices, so that the sample's conversion is not taken on trust."""
    matrix = vrrig.Skeleton([-1], root.reshape(1)).matrices()[0]
    return points @ matrix[:3, :3].T + matrix[:3, 3]


class Sample(unittest.TestCase):
    def setUp(self):
        mesh = Path(self.enterContext(tempfile.TemporaryDirectory()), "bare.glb")
        vrrig.Model(vrrig.Mannequin(detail=0, feminine=1, cartoon=1, arm_angle=0.65, dressed=True).mesh).save(mesh)
        self.game = walk.Game(mesh, vrrig.Mannequin(detail=0).perform().recording)
        self.addCleanup(self.game.base.destroy)

    def engine_joints(self):
        joints, matrix = self.game.avatar.joints, core.LMatrix4()
        local = [joint.get_net_transform(matrix) or tuple(matrix.get_row3(3)) for joint in joints]
        return moved(np.array(local), self.game.avatar.node.get_mat(self.game.base.render))

    def engine_vertices(self):
        points = []
        for path in self.game.avatar.node.find_all_matches("**/+GeomNode"):
            for geom in path.node().get_geoms():
                data = geom.get_vertex_data().animate_vertices(True, core.Thread.get_current_thread())
                reader = core.GeomVertexReader(data, "vertex")
                local = np.array([tuple(reader.get_data3()) for _ in range(data.get_num_rows())])
                points.append(moved(local, path.get_mat(self.game.base.render)))
        return np.concatenate(points)

    def picture(self):
        self.game.base.task_mgr.step()
        shot = self.game.base.win.get_screenshot()
        return np.frombuffer(shot.get_ram_image_as("RGB"), np.uint8).reshape(-1, 3).astype(int)

    def test_the_engine_poses_skins_and_draws_what_the_library_solves(self):
        game, avatar = self.game, self.game.avatar
        self.assertGreater(len(avatar.springs), 0)
        worst_joint = worst_vertex = 0
        steps = []
        for frame in range(1, 381):
            game.step((0.2, 1) if frame > 20 else (0, 0), STEP)
            steps += [foot.position for foot in game.solver.status.feet if foot.landed]
            if frame % 40 == 0:
                game.base.task_mgr.step()
                root = game.solver.status.root
                joints = placed(avatar.skeleton.positions(game.pose), root)
                skin = placed(vrrig.skin(avatar.mesh, avatar.skeleton, avatar.weights, game.pose).positions, root)
                worst_joint = max(worst_joint, np.linalg.norm(self.engine_joints() - joints, axis=1).max())
                worst_vertex = max(worst_vertex, np.linalg.norm(self.engine_vertices() - skin, axis=1).max())
        print(f"Panda3D's joints are within {worst_joint * 1e3:.3f} mm of ours, its skin {worst_vertex * 1e3:.3f} mm")
        self.assertLess(worst_joint, 1e-4)
        self.assertLess(worst_vertex, 1e-3)

        steps = np.array(steps)
        self.assertGreaterEqual(len(steps), 5)
        self.assertGreater(steps[-1, 2], walk.HILL[-2][0])
        np.testing.assert_allclose(steps[:, 1], np.interp(steps[:, 2], *np.transpose(walk.HILL)), atol=0.03)

        with_avatar = self.picture()
        avatar.node.hide()
        self.assertGreater((abs(with_avatar - self.picture()).max(axis=1) > 20).mean(), 0.03)


if __name__ == "__main__":
    unittest.main()
