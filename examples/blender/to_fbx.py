"""Turns a GLB into an FBX, with its skeleton, weights, morph targets, textures and animations.

blender --background --python-exit-code 1 --python to_fbx.py -- IN.glb OUT.fbx
"""

import argparse
import sys

import bpy  # type: ignore[import-not-found]
import numpy


def main() -> None:
    parser = argparse.ArgumentParser(prog="to_fbx.py", description=__doc__)
    parser.add_argument("glb")
    parser.add_argument("fbx")
    arguments = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else [])

    # The glTF importer of Blender 3.4 uses a name that NumPy 1.24 dropped.
    vars(numpy).setdefault("bool", bool)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 60
    bpy.ops.import_scene.gltf(filepath=arguments.glb)
    bpy.ops.export_scene.fbx(
        filepath=arguments.fbx,
        object_types={"ARMATURE", "EMPTY", "MESH"},
        apply_scale_options="FBX_SCALE_UNITS",  # so that engines see a scale of 1
        add_leaf_bones=False,
        use_mesh_modifiers=False,  # applying them would drop the morph targets
        bake_anim_use_nla_strips=False,
        path_mode="COPY",
        embed_textures=True,
    )


if __name__ == "__main__":
    main()
