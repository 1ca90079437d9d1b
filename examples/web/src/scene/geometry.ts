/** The library's merged mesh, as three.js draws it. */
import * as THREE from "three";
import * as vrrig from "vrrig";
import type { Part } from "./materials.ts";

export const COLOUR_FLOATS = 4;

export function createGeometry(mesh: vrrig.Mesh): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry();
  const count = mesh.vertexCount();
  const copy = (name: string, attribute: number, width: number): void => {
    if (!mesh.hasAttribute(attribute)) return;
    const values = new Float32Array(count * width);
    mesh.getAttribute(attribute, values, count, 0);
    geometry.setAttribute(name, new THREE.BufferAttribute(values, width));
  };
  copy("position", vrrig.ATTRIBUTE_POSITION, 3);
  copy("normal", vrrig.ATTRIBUTE_NORMAL, 3);
  copy("uv", vrrig.ATTRIBUTE_UV, 2);
  const white = new Float32Array(COLOUR_FLOATS * count).fill(1);
  geometry.setAttribute("color", new THREE.BufferAttribute(white, COLOUR_FLOATS));
  const corners = new Uint32Array(3 * mesh.triangleCount());
  mesh.getTriangles(corners, mesh.triangleCount());
  geometry.setIndex(new THREE.BufferAttribute(corners, 1));
  if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
  return geometry;
}

/** Gives the geometry a group and colours for each part. Parts that do not add up to the mesh are passed over. */
export function assignMaterials(geometry: THREE.BufferGeometry, given: Part[], color: number): THREE.Material[] {
  const triangleCount = (geometry.index?.count ?? 0) / 3;
  const complete = given.reduce((sum, part) => sum + part.triangleCount, 0) === triangleCount;
  const parts: Part[] = complete ? given : [{ triangleCount, material: undefined }];
  const plain = { roughness: 0.62, side: THREE.DoubleSide };
  const clay = new THREE.MeshStandardMaterial({ ...plain, color });
  const white = new THREE.MeshStandardMaterial(plain);
  let start = 0;
  return parts.map(({ triangleCount, material, colours }, index) => {
    geometry.addGroup(start, 3 * triangleCount, index);
    start += 3 * triangleCount;
    if (!colours) return material ?? clay;
    copyColours(colours, geometry.getAttribute("color") as THREE.BufferAttribute);
    return Object.assign(material ?? white, { vertexColors: true });
  });
}

function copyColours({ firstVertex, values }: NonNullable<Part["colours"]>, all: THREE.BufferAttribute): void {
  for (let vertex = 0; vertex < values.count; vertex++)
    for (let channel = 0; channel < values.itemSize; channel++)
      all.setComponent(firstVertex + vertex, channel, values.getComponent(vertex, channel));
}
