import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** A run of the library's merged triangles. With no material it is clay. */
export interface Part {
  triangleCount: number;
  material: THREE.Material | undefined;
}

interface Primitive {
  attributes: { POSITION?: number };
  indices?: number;
  material?: number;
  mode?: number;
}

interface Document {
  scene?: number;
  scenes: { nodes?: number[] }[];
  nodes: { mesh?: number; children?: number[] }[];
  meshes: { primitives: Primitive[] }[];
  accessors: { count: number }[];
}

const MODE_TRIANGLES = 4;

/** Metal only reflects its surroundings, and the stage has none. */
const MOST_METALNESS = 0.3;

/** The materials of a GLB, in the order in which the library merges its primitives. None if three.js cannot read it. */
export async function loadParts(glb: Uint8Array<ArrayBuffer>): Promise<Part[]> {
  try {
    const { parser } = await new GLTFLoader().parseAsync(glb.buffer, "");
    const document = parser.json as Document;
    const parts: Part[] = [];
    for (const primitive of shownPrimitives(document)) {
      const index = primitive.material;
      const material =
        index === undefined ? undefined : ((await parser.getDependency("material", index)) as THREE.Material);
      if (material instanceof THREE.MeshStandardMaterial)
        material.metalness = Math.min(material.metalness, MOST_METALNESS);
      parts.push({ triangleCount: countTriangles(document, primitive), material });
    }
    return parts;
  } catch {
    return [];
  }
}

function shownPrimitives(document: Document): Primitive[] {
  const shown = new Set(document.scenes[document.scene ?? 0]?.nodes);
  for (const node of shown) for (const child of document.nodes[node]?.children ?? []) shown.add(child);
  return document.nodes.flatMap(({ mesh }, node) => (shown.has(node) && document.meshes[mesh ?? -1]?.primitives) || []);
}

function countTriangles(document: Document, { attributes, indices, mode = MODE_TRIANGLES }: Primitive): number {
  const corners = document.accessors[indices ?? attributes.POSITION ?? -1]?.count ?? 0;
  if (mode < MODE_TRIANGLES || corners < 3) return 0;
  return mode === MODE_TRIANGLES ? Math.floor(corners / 3) : corners - 2;
}
