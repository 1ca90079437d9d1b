"""Runs inside Blender: has the example rig a mannequin, and checks that Blender then bends it as the library does."""

import runpy
from pathlib import Path

import bpy
import numpy as np
import vrrig
from mathutils import Quaternion


def world_positions(thing):
    posed = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return np.array([posed.matrix_world @ vertex.co for vertex in posed.data.vertices])


person = vrrig.Mannequin(detail=0)
data = bpy.data.meshes.new("Hero")
data.from_pydata((100 * person.mesh.positions).tolist(), [], person.mesh.triangles.tolist())
hero = bpy.data.objects.new("Hero", data)
hero.location, hero.rotation_euler, hero.scale = (3, 1, 0), (np.pi / 2, 0, 0), (0.01, 0.01, 0.01)
bpy.context.collection.objects.link(hero)
bpy.context.view_layer.objects.active = hero
rest = world_positions(hero)

example = runpy.run_path(str(Path(__file__).parents[1] / "examples/rig_in_blender.py"), run_name="__main__")
np.testing.assert_allclose(world_positions(hero), rest, atol=1e-4)
bones = hero.parent.pose.bones
assert (bones["leftUpperArm"].tail - bones["leftLowerArm"].head).length < 1e-3

mesh = example["read_mesh"](hero)
rig = vrrig.Rig(mesh)
editor = vrrig.Editor(rig.skeleton)
editor.set_axes("bone")
pose, elbow, bend = editor.skeleton.rest.copy(), rig.skeleton.index("leftLowerArm"), Quaternion((1, 0, 0), 1.2)
pose["rotation"][elbow] = np.roll(Quaternion(np.roll(pose["rotation"][elbow], 1)) @ bend, -1)  # Blender has w first.
expected = vrrig.skin(mesh, editor.skeleton, rig.weights, pose).positions
assert np.abs(expected - rest).max() > 0.2

bones["leftLowerArm"].rotation_quaternion = bend
np.testing.assert_allclose(world_positions(hero), expected, atol=1e-3)
