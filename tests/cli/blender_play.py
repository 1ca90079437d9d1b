"""Run inside Blender, given a GLB and times: prints where its skinned head and hands are then, in glTF's axes."""

import json
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer uses this name, which numpy 1.24 dropped

path, *times = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=path)
scene = bpy.context.scene

for time in times:
    frame = float(time) * scene.render.fps
    scene.frame_set(int(frame), subframe=frame % 1)
    parts, lowest = {"head": [], "leftHand": [], "rightHand": []}, numpy.inf
    for thing in (each for each in scene.objects if each.type == "MESH"):
        posed = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
        for rest, vertex in zip(thing.data.vertices, posed.data.vertices, strict=True):
            x, y, z = posed.matrix_world @ vertex.co
            lowest = min(lowest, z)
            ruler = thing.vertex_groups[max(rest.groups, key=lambda group: group.weight).group].name
            if ruler in parts:
                parts[ruler].append((x, z, -y))
    skin = {name: numpy.mean(points, axis=0).tolist() for name, points in parts.items()}
    print("FRAME", json.dumps({"skin": skin, "lowest": lowest}))
