# mypy: disable-error-code="import-not-found"
"""Rigs a model that Panda3D has loaded, into a Character that Panda3D skins. The engine must be set to Y-up."""

import numpy as np
import vrrig
from numpy.typing import NDArray
from panda3d import core


def transform_of(joint: NDArray[np.void]) -> core.TransformState:
    x, y, z, w = joint["rotation"]
    rotation = core.LQuaternion(w, x, y, z)
    return core.TransformState.make_pos_quat_scale(tuple(joint["position"]), rotation, tuple(joint["scale"]))


def read_mesh(geoms: list[core.Geom]) -> vrrig.Mesh:
    positions: list[tuple[float, ...]] = []
    indices: list[int] = []
    for geom in geoms:
        for primitive in geom.decompose().get_primitives():
            if isinstance(primitive, core.GeomTriangles):
                indices += [len(positions) + index for index in primitive.get_vertex_list()]
        reader = core.GeomVertexReader(geom.get_vertex_data(), "vertex")
        while not reader.is_at_end():
            positions.append(tuple(reader.get_data3()))
    return vrrig.Mesh(positions, np.reshape(indices, (-1, 3)))


def add_weights(
    geom: core.Geom, bones: list[core.JointVertexTransform], joints: NDArray[np.uint16], weights: NDArray[np.float32]
) -> None:
    blends = core.GeomVertexArrayFormat("transform_blend", 1, core.Geom.NT_uint32, core.Geom.C_index)
    animation = core.GeomVertexAnimationSpec()
    animation.set_panda()
    data = geom.modify_vertex_data()
    layout = core.GeomVertexFormat(data.get_format())
    layout.add_array(blends)
    layout.set_animation(animation)
    data.set_format(core.GeomVertexFormat.register_format(layout))

    table = core.TransformBlendTable()
    writer = core.GeomVertexWriter(data, "transform_blend")
    for its_joints, its_weights in zip(joints, weights, strict=True):
        blend = core.TransformBlend()
        for joint, weight in zip(its_joints, its_weights, strict=True):
            blend.add_transform(bones[joint], weight)
        writer.set_data1i(table.add_blend(blend))
    table.set_rows(core.SparseArray.lower_on(len(joints)))
    data.set_transform_blend_table(table)


class Avatar:
    def __init__(self, model: core.NodePath) -> None:
        """Takes the model, which must be a standing humanoid, and puts it under `node`."""
        model.clear_model_nodes()
        model.flatten_strong()  # Brings all its meshes into one space.
        nodes = [path.node() for path in model.find_all_matches("**/+GeomNode")]
        geoms = [node.modify_geom(i) for node in nodes for i in range(node.get_num_geoms())]
        self.mesh = read_mesh(geoms)
        rig = vrrig.Rig(self.mesh)
        assert rig.weights is not None
        self.skeleton, self.weights, self.springs = vrrig.add_secondary_joints(self.mesh, rig.skeleton, rig.weights)

        self.character = core.Character(model.name)
        self.node = core.NodePath(self.character)
        self.joints: list[core.CharacterJoint] = []
        self.controls = [core.PandaNode(name) for name in self.skeleton.names]
        bundle = self.character.get_bundle(0)
        top = core.PartGroup(bundle, "<skeleton>")
        for name, parent, rest in zip(self.skeleton.names, self.skeleton.parents, self.skeleton.rest, strict=True):
            above = self.joints[parent] if parent >= 0 else top
            self.joints.append(core.CharacterJoint(self.character, bundle, above, name, transform_of(rest).get_mat()))
        for control in self.controls:
            bundle.control_joint(control.name, control)

        bones = [core.JointVertexTransform(joint) for joint in self.joints]
        first = 0
        for geom in geoms:
            rows = slice(first, first := first + geom.get_vertex_data().get_num_rows())
            add_weights(geom, bones, self.weights.joints[rows], self.weights.values[rows])
        model.reparent_to(self.node)
        # The bounds of the rest pose would not hold a reaching arm.
        self.character.set_bounds(core.OmniBoundingVolume())
        self.character.set_final(True)

    def show(self, pose: NDArray[np.void], root: NDArray[np.void]) -> None:
        self.node.set_transform(transform_of(root))
        for control, joint in zip(self.controls, pose, strict=True):
            control.set_transform(transform_of(joint))
