# mypy: disable-error-code="import-not-found"
"""Panda3D loads a bare mesh, has it rigged, and draws it while a recording moves its head and hands.

A gamepad's left stick, or the arrow keys, walk it over a hill.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import vrrig
from avatar import Avatar
from direct.showbase.ShowBase import ShowBase
from panda3d import core

SPEED = 1.3  # Metres a second, at full stick.
HILL = [(-30, 0), (1.5, 0), (4, 0.7), (5, 0.7), (7.5, 0), (30, 0)]  # The ground's z and y.
WIDTH = 60

# With these axes the engine's space is the library's, and nothing needs converting.
core.load_prc_file_data("", "coordinate-system yup-right\nload-file-type p3assimp\naudio-library-name null")
core.load_prc_file_data("", "load-display pandagl\naux-display p3tinydisplay\nnotify-level-assimp warning")


def add_ground(world: core.NodePath) -> None:
    solids = core.CollisionNode("ground")
    for i, ((near, low), (far, high)) in enumerate(zip(HILL, HILL[1:], strict=False)):
        sides = -WIDTH / 2, WIDTH / 2
        corners = [core.LPoint3(x, y, z) for y, z, xs in [(high, far, sides), (low, near, sides[::-1])] for x in xs]
        solids.add_solid(core.CollisionPolygon(*corners))
        card = core.CardMaker("ground")
        card.set_frame(*corners)
        card.set_color(0.5, 0.6 + 0.08 * (i % 2), 0.45, 1)
        world.attach_new_node(card.generate()).set_light_off()
    world.attach_new_node(solids)


def add_lights(world: core.NodePath) -> None:
    sky, sun = core.AmbientLight("sky"), core.DirectionalLight("sun")
    sky.color, sun.color, sun.direction = (0.35, 0.33, 0.36, 1), (0.7, 0.6, 0.5, 1), (-1, -1.5, -1)
    for light in sky, sun:
        world.set_light(world.attach_new_node(light))


class Game:
    def __init__(self, mesh: Path, recording: vrrig.Recording) -> None:
        self.base = ShowBase()
        self.base.disable_mouse()
        self.base.set_background_color(0.8, 0.86, 0.93)
        add_ground(self.base.render)
        add_lights(self.base.render)
        self.avatar = Avatar(self.base.loader.load_model(core.Filename.from_os_specific(str(mesh.resolve()))))
        self.avatar.node.reparent_to(self.base.render)
        self.avatar.node.set_material_off(1)  # Without a shader, glTF's default material is black metal.

        self.solver = vrrig.Solver(self.avatar.skeleton)
        self.solver.set_capsules(vrrig.fit_capsules(self.avatar.mesh, self.avatar.skeleton, self.avatar.weights))
        self.swinger = vrrig.Swinger(self.avatar.springs)
        self.recording, self.time = recording, 0.0
        self.origin = np.zeros(3)  # Of the player's room, in the world.
        self.pose = self.avatar.skeleton.rest

        self.ray, self.found = core.CollisionSegment(), core.CollisionHandlerQueue()
        caster = core.CollisionNode("ray")
        caster.add_solid(self.ray)
        caster.set_into_collide_mask(0)
        self.traverser = core.CollisionTraverser()
        self.traverser.add_collider(self.base.render.attach_new_node(caster), self.found)

    def cast(self, probe: vrrig.Probe) -> vrrig.Hit | None:
        if not probe.length > 0:
            return None
        self.ray.point_a, self.ray.point_b = tuple(probe.origin), tuple(probe.origin + probe.direction * probe.length)
        self.traverser.traverse(self.base.render)
        self.found.sort_entries()
        for entry in self.found.entries:
            world = self.base.render
            return vrrig.Hit(tuple(entry.get_surface_point(world)), tuple(entry.get_surface_normal(world)))
        return None

    def step(self, stick: tuple[float, float], seconds: float) -> None:
        """`stick` is to the right and forwards, for a player who faces +Z."""
        times = self.recording.times
        self.time += seconds
        moment = times[0] + self.time % max(times[-1] - times[0], seconds)
        trackers = self.recording[int(np.searchsorted(times, moment))].copy()

        # The game moves the room, and keeps its floor on the ground under the head.
        before = self.origin
        self.origin = before + np.array([-stick[0], 0, stick[1]]) * SPEED * seconds
        head = self.origin + trackers["position"][vrrig.Role.HEAD]
        if floor := self.cast(vrrig.Probe(head, np.array([0, -1, 0]), 10)):
            self.origin[1] = np.asarray(floor.point)[1]
        trackers["position"] += self.origin

        pose = self.solver.step(
            trackers,
            seconds,
            stage=vrrig.transforms(position=self.origin),
            locomotion=vrrig.Locomotion("ground", (self.origin - before) / seconds),
            hits=[self.cast(probe) for probe in self.solver.status.probes],
        )
        root = self.solver.status.root
        self.pose = self.swinger.step(pose, seconds, root)
        self.avatar.show(self.pose, root)
        self.base.camera.set_pos(*(head + (3.6, 0.1, 3)))
        self.base.camera.look_at(*(head - (0, 0.7, 0)))

    def read_stick(self) -> tuple[float, float]:
        for pad in self.base.devices.get_devices(core.InputDevice.DeviceClass.gamepad):
            pad.poll()
            return pad.find_axis(core.InputDevice.Axis.left_x).value, pad.find_axis(core.InputDevice.Axis.left_y).value
        keys, held = core.KeyboardButton, self.base.mouseWatcherNode.is_button_down
        return held(keys.right()) - held(keys.left()), held(keys.up()) - held(keys.down())

    def run(self) -> None:
        while True:
            self.base.task_mgr.step()
            self.step(self.read_stick(), max(self.base.clock.dt, 1e-3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mesh", nargs="?", type=Path, help="any that Panda3D loads; by default a generated doll")
    parser.add_argument("--trackers", type=Path, help="a tracker CSV; by default a generated one")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        mesh = arguments.mesh or Path(folder, "doll.glb")
        if not arguments.mesh:
            vrrig.Model(vrrig.Mannequin(feminine=1, cartoon=1, arm_angle=0.65, dressed=True).mesh).save(mesh)
        path = arguments.trackers
        game = Game(mesh, vrrig.Recording.load(path) if path else vrrig.Mannequin(detail=0).perform().recording)
    game.run()


if __name__ == "__main__":
    main()
