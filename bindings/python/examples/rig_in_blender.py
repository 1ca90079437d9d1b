"""Rigs the selected mesh inside Blender: gives it an armature, vertex groups and the modifier that joins them.

Install the wheel into Blender's Python, select a character, and run this from the text editor. Or, with no window:

    blender --background hero.blend --python rig_in_blender.py
"""

from typing import Any

import bpy  # type: ignore[import-not-found]
import numpy as np
import vrrig
from mathutils import Matrix  # type: ignore[import-not-found]


def read_mesh(character: Any) -> vrrig.Mesh:
    """In world space. The library rigs a mesh where it stands, so Blender's axes need no conversion."""
    data = character.data
    data.calc_loop_triangles()
    positions = np.empty((len(data.vertices), 3), np.float32)
    triangles = np.empty((len(data.loop_triangles), 3), np.int32)
    data.vertices.foreach_get("co", positions.ravel())
    data.loop_triangles.foreach_get("vertices", triangles.ravel())
    world = np.array(character.matrix_world)
    return vrrig.Mesh(positions @ world[:3, :3].T + world[:3, 3], triangles)


def make_armature(name: str, skeleton: vrrig.Skeleton, shortest_bone: float) -> Any:
    editor = vrrig.Editor(skeleton)
    editor.set_axes("bone")  # +Y along each bone, as in Blender.
    matrices = editor.skeleton.matrices()

    armature = bpy.data.objects.new(name, bpy.data.armatures.new(name))
    armature.show_in_front = True
    bpy.context.collection.objects.link(armature)
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    bones = armature.data.edit_bones
    for joint, (matrix, parent) in enumerate(zip(matrices, skeleton.parents, strict=True)):
        reaches = (matrices[skeleton.parents == joint, :3, 3] - matrix[:3, 3]) @ matrix[:3, 1]
        if len(reaches) == 0 and not skeleton.deforms[joint] and joint not in skeleton.humanoid.values():
            continue  # It only marks the end of its parent's bone.
        bone = bones.new(skeleton.names[joint])
        bone.tail = (0, reaches.max(initial=shortest_bone), 0)
        bone.matrix = Matrix(matrix.tolist())
        bone.parent = bones[skeleton.names[parent]] if parent >= 0 else None
        bone.use_deform = bool(skeleton.deforms[joint])
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def set_weights(character: Any, skeleton: vrrig.Skeleton, weights: vrrig.Weights) -> None:
    groups = character.vertex_groups
    for joint in np.flatnonzero(skeleton.deforms):
        if old := groups.get(skeleton.names[joint]):
            groups.remove(old)
        group = groups.new(name=skeleton.names[joint])
        for vertex, place in np.argwhere((weights.joints == joint) & (weights.values > 0)).tolist():
            group.add([vertex], weights.values[vertex, place], "REPLACE")


def rig_selected() -> None:
    character = bpy.context.active_object
    if character is None or character.type != "MESH":
        raise RuntimeError("select a mesh first")
    bpy.ops.object.mode_set(mode="OBJECT")
    mesh = read_mesh(character)

    windows = bpy.context.window_manager
    windows.progress_begin(0, 100)
    try:
        rig = vrrig.Rig(mesh, progress=lambda _stage, fraction: windows.progress_update(100 * fraction))
    finally:
        windows.progress_end()

    size = float(np.ptp(mesh.bounds, axis=0).max())
    armature = make_armature(f"{character.name} rig", rig.skeleton, 0.01 * size)
    set_weights(character, rig.skeleton, rig.weights)
    world = character.matrix_world.copy()
    character.parent = armature
    character.matrix_parent_inverse.identity()
    character.matrix_world = world
    character.modifiers.new("Armature", "ARMATURE").object = armature
    print(f"Rigged {character.name}. Doubtful joints: {', '.join(rig.doubtful) or 'none'}")


if __name__ == "__main__":
    rig_selected()
