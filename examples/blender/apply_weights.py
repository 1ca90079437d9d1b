"""Puts the weights of `vrrig weights export` on the meshes of a Blender scene, as vertex groups.

blender SCENE.blend --background --python-exit-code 1 --python apply_weights.py -- WEIGHTS.csv --save OUT.blend

Exporters split and reorder vertices, so each is found by its place in the world; its number only tells apart those
that lie together.
"""

import argparse
import csv
import sys
from dataclasses import dataclass, field
from typing import Any

import bpy  # type: ignore[import-not-found]
from mathutils import Vector, kdtree  # type: ignore[import-not-found]

# How far a vertex may be from its row's place, as a share of the mesh's size.
TOLERANCE = 1e-3


@dataclass
class Vertex:
    place: Any
    weights: dict[str, float] = field(default_factory=dict)


def read_vertices(path: str) -> dict[int, Vertex]:
    vertices: dict[int, Vertex] = {}
    with open(path, encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            vertex = vertices.setdefault(int(row["vertex"]), Vertex(Vector([float(row[axis]) for axis in "xyz"])))
            name = row["joint"]
            guarded = name[:1] == "'" and name[1:2] in tuple("=+-@'")  # against a spreadsheet's formulas
            vertex.weights[name[guarded:]] = float(row["weight"])
    return vertices


class Finder:
    def __init__(self, vertices: dict[int, Vertex]) -> None:
        self.vertices = vertices
        self.tree = kdtree.KDTree(len(vertices))
        for number, vertex in vertices.items():
            self.tree.insert(vertex.place, number)
        self.tree.balance()
        first = next(iter(vertices.values())).place
        self.reach = TOLERANCE * max((vertex.place - first).length for vertex in vertices.values())

    def find(self, number: int, place: Any) -> Vertex | None:
        _, nearest, distance = self.tree.find(place)
        if distance > self.reach:
            return None
        same = self.vertices.get(number)
        return same if same and same.place == self.vertices[nearest].place else self.vertices[nearest]

    def match(self, mesh: Any) -> list[Vertex] | None:
        """Most importers turn +Y up into Blender's +Z up; those of STL and PLY do not."""
        world = [mesh.matrix_world @ vertex.co for vertex in mesh.data.vertices]
        for places in ([Vector((p.x, p.z, -p.y)) for p in world], world):
            found = [vertex for number, place in enumerate(places) if (vertex := self.find(number, place))]
            if len(found) == len(places):
                return found
        return None


def apply(mesh: Any, vertices: list[Vertex], joints: set[str]) -> None:
    for group in [group for group in mesh.vertex_groups if group.name in joints]:
        mesh.vertex_groups.remove(group)
    groups: dict[str, Any] = {}
    for number, vertex in enumerate(vertices):
        for joint, weight in vertex.weights.items():
            if joint not in groups:
                groups[joint] = mesh.vertex_groups.new(name=joint)
            groups[joint].add([number], weight, "REPLACE")


def main() -> None:
    parser = argparse.ArgumentParser(prog="apply_weights.py", description=__doc__)
    parser.add_argument("weights")
    parser.add_argument("--save", help="where to save the scene")
    arguments = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else [])

    vertices = read_vertices(arguments.weights)
    joints = {joint for vertex in vertices.values() for joint in vertex.weights}
    finder, applied = Finder(vertices), 0
    for mesh in (each for each in bpy.context.scene.objects if each.type == "MESH"):
        found = finder.match(mesh)
        print(f"{mesh.name}: {'weighted' if found else 'left alone, since its vertices are not in the file'}")
        if found:
            apply(mesh, found, joints)
            applied += 1
    if not applied:
        raise RuntimeError(f"no mesh lies where {arguments.weights} says; was it moved, scaled or edited?")
    if arguments.save:
        bpy.ops.wm.save_as_mainfile(filepath=arguments.save)


if __name__ == "__main__":
    main()
